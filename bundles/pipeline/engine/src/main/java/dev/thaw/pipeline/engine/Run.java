package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.FencedException;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.engine.Delivery.Turn;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One definition at work. Whatever goes wrong, the way back is the same: open the sink, read its
 * checkpoint, and open the source there.
 */
final class Run {
  /** How long an open source is kept for a sink that is being swapped. */
  private static final Duration SWAP_PATIENCE = Duration.ofSeconds(2);

  private final Plan plan;
  private final Parts parts;
  private final Monitor monitor;
  private final Halt halt;
  private final Culprits culprits = new Culprits();
  private @Nullable Identity identity;
  private volatile @Nullable Upstream upstream;

  Run(Plan plan, Parts parts, Monitor monitor, Halt halt) {
    this.plan = plan;
    this.parts = parts;
    this.monitor = monitor;
    this.halt = halt;
  }

  /**
   * Returns when the source has ended and all of it is stored.
   *
   * @throws InterruptedException when halted
   */
  void execute() throws InterruptedException {
    Backoff backoff = new Backoff();
    Probation probation = new Probation(parts, monitor);
    while (true) {
      halt.check();
      long checkpoints = monitor.checkpoints();
      probation.begin();
      OutageException outage;
      try {
        attempt();
        return;
      } catch (OutageException e) {
        outage = e;
      } catch (RejectedException e) {
        if (!culprits.add(e)) {
          throw new ThawException("The sink rejected a transaction: " + e.getMessage());
        }
        continue;
      } catch (InterruptedException _) {
        continue; // Halted, or a lease was revoked.
      } catch (RuntimeException | LinkageError e) {
        halt.check();
        if (!isUpstream(e) || !SourceFailure.isOutage(e)) {
          if (isNoProvidersFault(e) || !probation.excuses(e)) {
            throw e;
          }
          continue;
        }
        outage = new OutageException("The source is away", e);
      }
      halt.check();
      if (monitor.checkpoints() > checkpoints) {
        backoff.reset();
      }
      monitor.retrying(Monitor.WHOLE, outage);
      backoff.sleep();
    }
  }

  private void attempt() throws OutageException, RejectedException, InterruptedException {
    if (identity == null) {
      identity = Identity.of(plan, parts, monitor);
    }
    try {
      while (!deliverToOneSink(identity)) {
        halt.check();
      }
    } finally {
      closeUpstream();
    }
  }

  /** True when the source has ended; false when the sink was given up before that. */
  private boolean deliverToOneSink(Identity identity)
      throws OutageException, RejectedException, InterruptedException {
    Lease<SinkFactory> lease = leaseSink();
    lease.onRecall(this::wake);
    lease.onRevoke(Thread.currentThread()::interrupt);
    try (Sink sink = lease.get().open(plan.sinkContext(identity));
        var _ = monitor.watch("sink", sink::facts, Optional::empty);
        Delivery delivery = new Delivery(plan, identity, monitor, lease, sink)) {
      Turn turn;
      do {
        Upstream source = upstreamAt(delivery.reached());
        halt.gently(source::wake);
        monitor.delivering();
        try {
          turn = delivery.deliver(source, halt, culprits);
        } finally {
          halt.abruptly();
        }
        if (turn == Turn.SOURCE_RECALLED || turn == Turn.SINK_RECALLED) {
          monitor.swapped();
        }
      } while (turn == Turn.SOURCE_RECALLED);
      return turn == Turn.SOURCE_ENDED;
    } catch (RuntimeException | LinkageError e) {
      if (!isUpstream(e) && !isNoProvidersFault(e) && !halt.isRequested()) {
        lease.failed();
      }
      throw e;
    } finally {
      lease.close();
    }
  }

  private Lease<SinkFactory> leaseSink() throws InterruptedException {
    if (upstream != null) {
      Optional<Lease<SinkFactory>> next =
          parts.sinks().lease(Providers.named(plan.sink().provider()), SWAP_PATIENCE);
      if (next.isPresent()) {
        return next.get();
      }
      closeUpstream();
    }
    return monitor.lease(parts.sinks(), plan.sink());
  }

  /** The open source if it stands at the checkpoint, as it does after a swap of the sink. */
  private Upstream upstreamAt(Checkpoint checkpoint) throws InterruptedException {
    Upstream source = upstream;
    if (source == null
        || source.isRecalled()
        || !Objects.equals(source.taken(), checkpoint.position())) {
      closeUpstream();
      source = Upstream.open(plan, parts, monitor, checkpoint);
      upstream = source;
    }
    return source;
  }

  private void wake() {
    Upstream source = upstream;
    if (source != null) {
      source.wake();
    }
  }

  private void closeUpstream() {
    Upstream source = upstream;
    upstream = null;
    if (source != null) {
      source.close();
    }
  }

  private static boolean isUpstream(Throwable failure) {
    return failure instanceof SourceFailure || failure instanceof Delivery.UpstreamFailure;
  }

  private static boolean isNoProvidersFault(Throwable failure) {
    return failure instanceof Letter.Undeliverable || failure instanceof FencedException;
  }
}
