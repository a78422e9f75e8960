package dev.thaw.pipeline.engine;

import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.PipelineStatus.State;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** A pipeline's thread: runs one definition after another, and goes back if a new one fails. */
final class RunningPipeline implements Pipeline {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(20);

  /** A definition as it was handed in; handing the same in again is another request. */
  private static final class Request {
    final Definition definition;
    final boolean rollback;

    Request(Definition definition, boolean rollback) {
      this.definition = definition;
      this.rollback = rollback;
    }
  }

  private final String name;
  private final Parts parts;
  private final Monitor monitor;
  private final Thread thread;
  private final CompletableFuture<PipelineStatus> ended = new CompletableFuture<>();
  private @Nullable Request next;
  private @Nullable Halt halt;
  private boolean stopping;

  private RunningPipeline(Parts parts, Definition definition) {
    this.name = definition.name();
    this.parts = parts;
    this.monitor = new Monitor(name);
    this.next = new Request(definition, false);
    this.thread = Thread.ofPlatform().daemon().name("thaw-pipeline-" + name).unstarted(this::work);
  }

  static RunningPipeline start(Parts parts, Definition definition) {
    RunningPipeline pipeline = new RunningPipeline(parts, definition);
    pipeline.thread.start();
    return pipeline;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public PipelineStatus status() {
    return monitor.status();
  }

  @Override
  public CompletableFuture<PipelineStatus> ended() {
    return ended.copy();
  }

  /** Changes over at the next checkpoint. If it is too late for that, returns false once over. */
  boolean changeTo(Definition definition) {
    synchronized (this) {
      if (!stopping) {
        next = new Request(definition, false);
        haltRun();
        return true;
      }
    }
    stop();
    return false;
  }

  synchronized void askToStop() {
    if (!stopping) {
      stopping = true;
      haltRun();
    }
  }

  @Override
  public void stop() {
    askToStop();
    boolean interrupted = Thread.interrupted();
    try {
      if (!ended.isDone() && !thread.join(STOP_LIMIT)) {
        thread.interrupt();
        thread.join(STOP_LIMIT);
      }
    } catch (InterruptedException _) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private void haltRun() {
    if (halt != null) {
      halt.request();
    }
  }

  private void work() {
    MDC.put("pipeline", name);
    Definition fallback = null;
    State state = State.STOPPED;
    while (true) {
      Halt runsHalt = new Halt();
      Request request = take(runsHalt);
      if (request == null) {
        break;
      }
      long checkpoints = monitor.checkpoints();
      monitor.begin(request.definition.settings().text("revision").orElse(""), request.rollback);
      try {
        new Run(Plan.of(request.definition), parts, monitor, runsHalt).execute();
        state = State.FINISHED;
      } catch (InterruptedException _) {
        state = State.STOPPED;
      } catch (Throwable failure) {
        state = State.FAILED;
        monitor.failed(failure);
        if (fallback != null && !request.rollback && monitor.checkpoints() == checkpoints) {
          monitor.refuse();
          goBackTo(fallback);
          continue;
        }
      }
      if (monitor.hasOpened()) {
        fallback = request.definition;
      }
    }
    monitor.end(state);
    ended.complete(monitor.status());
  }

  /** The next definition to run. If there is none, the pipeline is over. */
  private synchronized @Nullable Request take(Halt runsHalt) {
    Request request = stopping ? null : next;
    next = null;
    stopping = request == null;
    halt = request == null ? null : runsHalt;
    var _ = Thread.interrupted();
    return request;
  }

  private synchronized void goBackTo(Definition definition) {
    if (next == null) {
      next = new Request(definition, true);
    }
  }
}
