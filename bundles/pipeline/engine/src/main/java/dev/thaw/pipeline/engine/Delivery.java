package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.swap.Lease;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The life of one open sink: finds where it stands, and decides where its transactions end. */
final class Delivery implements AutoCloseable {
  /** A source that pauses for this long has no more to add to the transaction. */
  private static final Duration LINGER = Duration.ofMillis(10);

  private static final Duration FOREVER = Duration.ofDays(1);

  /** Why a delivery returned. */
  enum Turn {
    SOURCE_ENDED,
    SOURCE_RECALLED,
    SINK_RECALLED,
    HALTED
  }

  private final Plan plan;
  private final Monitor monitor;
  private final Lease<SinkFactory> lease;
  private final Sink sink;
  private final @Nullable DeadLetters deadLetters;
  private Checkpoint stored;
  private boolean reloading;
  private @Nullable Transaction open;

  Delivery(Plan plan, Identity identity, Monitor monitor, Lease<SinkFactory> lease, Sink sink)
      throws OutageException {
    this.plan = plan;
    this.monitor = monitor;
    this.lease = lease;
    this.sink = sink;
    Checkpoint found = found();
    reloading = plan.reloads(found);
    if (found.exists() && !reloading) {
      found.mustFit(identity);
      stored = found;
      monitor.stands(found);
    } else {
      stored = Checkpoint.first(identity, plan.reload(), reloading);
    }
    deadLetters =
        plan.deadLetters().map(f -> new DeadLetters(plan.name(), f, found.letters())).orElse(null);
    if (deadLetters != null) {
      deadLetters.recover();
    }
  }

  /** Where the source is to go on: after all that the sink has been given. */
  Checkpoint reached() {
    return open == null ? stored : open.reached();
  }

  /**
   * Writes and commits until something else has to happen.
   *
   * @throws RejectedException if the sink lost the transaction to a late rejection
   */
  Turn deliver(Upstream upstream, Halt halt, Culprits culprits)
      throws OutageException, RejectedException, InterruptedException {
    // A crash may have come between the last commit and its acknowledgement.
    upstream.acknowledge(stored);
    while (true) {
      if (halt.isRequested() || upstream.isRecalled()) {
        commitIfAllowed(upstream);
        return halt.isRequested() ? Turn.HALTED : Turn.SOURCE_RECALLED;
      }
      if (lease.isRecalled() && (open == null || open.mayEnd())) {
        commitIfAllowed(upstream);
        return Turn.SINK_RECALLED;
      }
      switch (upstream.take(open != null && open.mayEnd() ? LINGER : FOREVER)) {
        case Parcel parcel -> add(culprits.removeFrom(parcel), upstream);
        case Conveyor.Signal.IDLE -> commitIfAllowed(upstream);
        case Conveyor.Signal.ENDED -> {
          if (reloading || open != null) {
            commit(begin(), upstream);
          }
          return Turn.SOURCE_ENDED;
        }
        case Conveyor.Failure(Throwable cause) -> {
          commitIfAllowed(upstream);
          throw new UpstreamFailure(cause);
        }
      }
    }
  }

  @Override
  public void close() {
    if (deadLetters != null) {
      deadLetters.close();
    }
  }

  private Checkpoint found() {
    try {
      return sink.checkpoint().map(Checkpoint::read).orElse(Checkpoint.NONE);
    } catch (ThawException unfit) {
      if (!plan.isOrderedToReload()) {
        throw unfit;
      }
      return Checkpoint.NONE;
    }
  }

  private void add(Parcel parcel, Upstream upstream) throws OutageException, RejectedException {
    if (parcel.isEmpty() && Objects.equals(parcel.batch().end(), reached().position())) {
      return;
    }
    // What is complete need not wait for a long commit, nor be lost to a record that stops all.
    if (!Transaction.mayEndAfter(parcel.batch(), sink)
        || (deadLetters == null && !parcel.letters().isEmpty())) {
      commitIfAllowed(upstream);
    }
    Transaction transaction = begin();
    transaction.add(parcel);
    if (transaction.isOlderThan(plan.interval()) || sink.isDue()) {
      commitIfAllowed(upstream);
    }
  }

  private Transaction begin() throws OutageException {
    if (reloading) {
      sink.reload();
      reloading = false;
    }
    if (open == null) {
      open = new Transaction(sink, deadLetters, stored);
    }
    return open;
  }

  private void commitIfAllowed(Upstream upstream) throws OutageException, RejectedException {
    if (open != null && open.mayEnd()) {
      commit(open, upstream);
    }
  }

  private void commit(Transaction transaction, Upstream upstream)
      throws OutageException, RejectedException {
    stored = transaction.commit(monitor);
    open = null;
    lease.completed();
    upstream.acknowledge(stored);
  }

  /** A failure of the source or of a step, which is not the sink's fault. */
  static final class UpstreamFailure extends ThawException {
    private static final long serialVersionUID = 1L;

    UpstreamFailure(Throwable cause) {
      super(reason(cause), cause);
    }
  }
}
