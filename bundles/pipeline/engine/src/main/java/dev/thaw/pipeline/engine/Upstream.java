package dev.thaw.pipeline.engine;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Read;
import dev.thaw.swap.Lease;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/**
 * An open source and the steps after it, each on a thread of its own. Its batches hold objects of
 * the source's classes, so it keeps the source's lease until they are all written or discarded.
 */
final class Upstream implements AutoCloseable {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

  /** The fact in which a source names a service that it lacks. */
  private static final String WAITING = "waiting for";

  private final Lease<FirehoseFactory> lease;
  private final Firehose firehose;
  private final Monitor monitor;
  private final Monitor.Watch watch;
  private final List<Thread> threads = new ArrayList<>();
  private final Conveyor out;
  private @Nullable Position taken;
  private volatile boolean closed;

  private Upstream(
      Plan plan,
      Parts parts,
      Monitor monitor,
      Lease<FirehoseFactory> lease,
      Firehose firehose,
      @Nullable Position start) {
    this.lease = lease;
    this.firehose = firehose;
    this.monitor = monitor;
    this.taken = start;
    plan.steps().forEach(step -> monitor.opening(step.key()));
    watch =
        monitor.watch(
            "source",
            firehose::facts,
            () ->
                Optional.ofNullable(firehose.facts().get(WAITING))
                    .map(what -> WAITING + " " + what));
    Conveyor first = new Conveyor();
    stage(plan.name() + "-source", first, () -> read(first));
    Conveyor last = first;
    for (Plan.Part part : plan.steps()) {
      Conveyor next = new Conveyor();
      StepStage step = new StepStage(part, parts.steps(), monitor, last, next);
      stage(plan.name() + "-" + part.alias(), next, () -> step.run(() -> closed));
      last = next;
    }
    out = last;
    lease.onRecall(out::wake);
  }

  /** Opens the source after a checkpoint, or at its present contents for a reload. */
  static Upstream open(Plan plan, Parts parts, Monitor monitor, Checkpoint after)
      throws InterruptedException {
    Lease<FirehoseFactory> lease = monitor.lease(parts.sources(), plan.source());
    Position start = after.position();
    try {
      Settings settings = lease.get().forConsumer(plan.source().settings(), plan.name());
      if (after.isFromContents()) {
        settings = lease.get().fromContents(settings);
      }
      return new Upstream(plan, parts, monitor, lease, lease.get().open(settings, start), start);
    } catch (IOException | RuntimeException | LinkageError e) {
      if (!Thread.currentThread().isInterrupted() && !SourceFailure.isOutage(e)) {
        lease.failed();
      }
      lease.close();
      throw new SourceFailure(e, start == null ? null : after.label().orElse("its position"));
    }
  }

  Conveyor.Item take(Duration limit) throws InterruptedException {
    Conveyor.Item item = out.take(limit);
    if (item instanceof Parcel parcel) {
      taken = parcel.batch().end();
    }
    return item;
  }

  /** The position after the last parcel that was taken. */
  @Nullable Position taken() {
    return taken;
  }

  boolean isRecalled() {
    return lease.isRecalled();
  }

  /** Tells the source that the sink holds a checkpoint. */
  void acknowledge(Checkpoint stored) {
    Position position = stored.position();
    try {
      if (position != null) {
        firehose.acknowledge(position);
      }
    } catch (RuntimeException e) {
      throw new SourceFailure(e, null);
    }
  }

  /** Ends a wait in {@link #take}. Thread-safe. */
  void wake() {
    out.wake();
  }

  @Override
  public void close() {
    closed = true;
    boolean interrupted = Thread.interrupted();
    try (lease;
        watch;
        firehose) {
      long deadline = System.nanoTime() + STOP_LIMIT.toNanos();
      threads.forEach(Thread::interrupt);
      for (Thread thread : threads) {
        // A step may swallow an interrupt.
        while (!thread.join(Duration.ofMillis(50)) && System.nanoTime() - deadline < 0) {
          thread.interrupt();
        }
      }
    } catch (InterruptedException _) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Conveyor.Item read(Conveyor to) throws InterruptedException {
    try {
      while (true) {
        Read read = firehose.read(Duration.ofDays(1));
        if (read instanceof Batch batch) {
          Parcel parcel = Parcel.of(batch);
          lease.completed();
          monitor.read(batch, parcel.time());
          to.put(parcel);
        } else if (read == Read.Nothing.ENDED) {
          return Conveyor.Signal.ENDED;
        } else if (read == Read.Nothing.CLOSED) {
          throw new ThawException("The source closed before its end.");
        }
      }
    } catch (IOException | RuntimeException | LinkageError e) {
      if (!closed && !SourceFailure.isOutage(e)) {
        lease.failed();
      }
      throw new SourceFailure(e, null);
    }
  }

  /** Starts a thread that ends by passing on how its work ended. */
  private void stage(String name, Conveyor to, Callable<Conveyor.Item> work) {
    Runnable stage =
        () -> {
          Conveyor.Item end;
          try {
            end = work.call();
          } catch (Throwable failure) {
            end = new Conveyor.Failure(failure);
          }
          while (!closed) {
            try {
              to.put(end);
              return;
            } catch (InterruptedException _) {
              // Either this is closed, or the interrupt was a revocation that came too late.
            }
          }
        };
    threads.add(Thread.ofVirtual().name("thaw-pipeline-" + name).start(stage));
  }
}
