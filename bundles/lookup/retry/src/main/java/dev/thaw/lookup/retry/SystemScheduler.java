package dev.thaw.lookup.retry;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.random.RandomGenerator;

/** Virtual threads, and one timer thread that never runs a caller's code. */
final class SystemScheduler implements Scheduler {
  private final long origin = System.nanoTime();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1,
          Thread.ofPlatform().name("thaw-lookup-timer").daemon().factory(),
          new ThreadPoolExecutor.DiscardPolicy());

  SystemScheduler() {
    timer.setRemoveOnCancelPolicy(true);
  }

  @Override
  public long now() {
    return System.nanoTime() - origin;
  }

  @Override
  public void start(Runnable task) {
    Thread.startVirtualThread(task);
  }

  @Override
  public Future<?> after(long delay, Runnable task) {
    return timer.schedule(() -> start(task), delay, NANOSECONDS);
  }

  @Override
  public RandomGenerator random() {
    return ThreadLocalRandom.current();
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
