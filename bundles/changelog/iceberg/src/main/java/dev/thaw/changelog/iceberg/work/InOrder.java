package dev.thaw.changelog.iceberg.work;

import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * What several running jobs give, job after job. Closing it stops them and waits until they have.
 */
public final class InOrder<T> implements AutoCloseable {
  private static final int AHEAD_PER_JOB = 8;

  /** Work that gives any number of results. */
  public interface Job<T> {
    void run(Workers.Action<T> results) throws InterruptedException;
  }

  private final Executor pool;
  private final int width;
  private final Iterator<? extends Job<T>> jobs;
  private final Queue<Running<T>> running = new ArrayDeque<>();

  InOrder(Executor pool, int width, Iterator<? extends Job<T>> jobs) {
    this.pool = pool;
    this.width = width;
    this.jobs = jobs;
  }

  /** The next result, or null after the last. A job's failure is thrown in its turn. */
  public @Nullable T next() throws InterruptedException {
    while (true) {
      while (running.size() < width && jobs.hasNext()) {
        Running<T> job = new Running<>(jobs.next());
        pool.execute(job);
        running.add(job);
      }
      Running<T> first = running.peek();
      T result = first == null ? null : first.take();
      if (first == null || result != null) {
        return result;
      }
      running.remove();
    }
  }

  @Override
  public void close() {
    running.forEach(Running::cancel);
    running.forEach(Running::awaitEnd);
    running.clear();
  }

  private static final class Running<T> implements Runnable {
    private final Job<T> job;
    private final Queue<T> results = new ArrayDeque<>();
    private @Nullable Thread thread;
    private @Nullable Throwable failure;
    private boolean cancelled;
    private boolean ended;

    Running(Job<T> job) {
      this.job = job;
    }

    @Override
    public void run() {
      Throwable thrown = null;
      try {
        if (begin()) {
          job.run(this::put);
        }
      } catch (Throwable e) {
        thrown = e;
      }
      end(thrown);
    }

    private synchronized boolean begin() {
      thread = Thread.currentThread();
      return !cancelled;
    }

    private synchronized void end(@Nullable Throwable thrown) {
      thread = null;
      failure = thrown;
      ended = true;
      notifyAll();
    }

    private synchronized void put(T result) throws InterruptedException {
      while (results.size() >= AHEAD_PER_JOB && !cancelled) {
        wait();
      }
      if (cancelled) {
        throw new InterruptedException();
      }
      results.add(result);
      notifyAll();
    }

    synchronized @Nullable T take() throws InterruptedException {
      while (results.isEmpty() && !ended) {
        wait();
      }
      notifyAll();
      return switch (results.isEmpty() ? failure : null) {
        case null -> results.poll();
        case InterruptedException e -> throw e;
        case RuntimeException e -> throw e;
        case Error e -> throw e;
        case Throwable e -> throw new IllegalStateException(e);
      };
    }

    synchronized void cancel() {
      cancelled = true;
      if (thread != null) {
        thread.interrupt();
      }
    }

    synchronized void awaitEnd() {
      boolean interrupted = false;
      while (thread != null) {
        try {
          wait();
        } catch (InterruptedException _) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
