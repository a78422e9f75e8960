package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Row;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.Step;
import dev.thaw.pipeline.StepFactory;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Runs one step between two conveyors, and changes its provider between batches. */
final class StepStage {
  private static final long GRACE_MILLIS = 500;

  private final Plan.Part part;
  private final Providers<StepFactory> providers;
  private final Monitor monitor;
  private final Conveyor in;
  private final Conveyor out;
  private final Backoff backoff = new Backoff();

  /** Taken from the conveyor, and not yet through a step. */
  private Conveyor.@Nullable Item held;

  /** Through a step, and not yet on the conveyor. It outlasts a lease that is revoked. */
  private @Nullable Parcel finished;

  StepStage(
      Plan.Part part,
      Providers<StepFactory> providers,
      Monitor monitor,
      Conveyor in,
      Conveyor out) {
    this.part = part;
    this.providers = providers;
    this.monitor = monitor;
    this.in = in;
    this.out = out;
  }

  /** Works until the stream stops, and returns how it did. */
  Conveyor.Item run(BooleanSupplier cancelled) throws InterruptedException {
    while (!cancelled.getAsBoolean()) {
      Lease<StepFactory> lease = monitor.lease(providers, part);
      try (lease) {
        workUntilRecalled(lease);
        if (!lease.isRecalled() && held != null) {
          return held;
        }
        monitor.swapped();
        lease.close();
        if (finished != null) {
          out.put(finished);
          finished = null;
        }
      } catch (OutageException e) {
        monitor.retrying(part.key(), e);
        backoff.sleep();
      } catch (InterruptedException | RuntimeException | LinkageError e) {
        if (!lease.isRecalled()) {
          if (!cancelled.getAsBoolean()) {
            lease.failed();
          }
          throw e;
        }
      }
    }
    throw new InterruptedException();
  }

  /**
   * A batch can be done again, so a recalled step gets little time. It may be waiting for a store
   * that comes back only after the same refresh that is waiting for the step.
   */
  private void workUntilRecalled(Lease<StepFactory> lease)
      throws OutageException, InterruptedException {
    AtomicReference<@Nullable Thread> worker = new AtomicReference<>(Thread.currentThread());
    Runnable interrupt =
        () -> {
          synchronized (worker) {
            Optional.ofNullable(worker.get()).ifPresent(Thread::interrupt);
          }
        };
    lease.onRecall(() -> {
      in.wake();
      CompletableFuture.delayedExecutor(GRACE_MILLIS, TimeUnit.MILLISECONDS, Runnable::run)
          .execute(interrupt);
    });
    try {
      work(lease);
    } finally {
      synchronized (worker) {
        worker.set(null);
      }
      var _ = Thread.interrupted();
    }
  }

  /**
   * Returns on a recall, perhaps with a finished parcel that had no room yet, or holding the
   * stream's end.
   */
  private void work(Lease<StepFactory> lease) throws OutageException, InterruptedException {
    try (Step step = lease.get().open(part.alias(), part.settings());
        var _ = monitor.watch(part.key(), step::facts, step::trouble)) {
      while (!lease.isRecalled()) {
        if (finished != null && !out.putUnless(finished, lease::isRecalled)) {
          return;
        }
        finished = null;
        held = held == null ? in.take() : held;
        if (held instanceof Parcel parcel) {
          finished = apply(step, parcel);
          held = null;
          lease.completed();
          backoff.reset();
          monitor.untroubled(part.key());
        } else if (held == Conveyor.Signal.IDLE) {
          held = null;
        } else {
          break;
        }
      }
    }
  }

  private Parcel apply(Step step, Parcel parcel) throws OutageException, InterruptedException {
    List<Row> rows = parcel.rows();
    var schema = step.schema(parcel.batch().schema());
    List<Outcome> outcomes = rows.isEmpty() ? List.of() : step.apply(rows);
    if (outcomes.size() != rows.size()) {
      throw new ThawException(
          "%s gave %d outcomes for %d rows.".formatted(part.key(), outcomes.size(), rows.size()));
    }
    return parcel.sift(part.key(), schema, outcomes::get);
  }
}
