package dev.thaw.lookup.retry;

import java.time.Duration;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.random.RandomGenerator;

/** A clock that moves when told to, and runs what is due on that thread. Chance is always 1/2. */
final class FakeScheduler implements Scheduler {
  private record Due(long time, long order, Runnable task, Future<?> handle) {}

  private final PriorityQueue<Due> queue =
      new PriorityQueue<>(Comparator.comparingLong(Due::time).thenComparingLong(Due::order));
  private long now;
  private long order;

  /** A store may call this too, to take time over a read. */
  void pass(long milliseconds) {
    long end = now + Duration.ofMillis(milliseconds).toNanos();
    while (!queue.isEmpty() && queue.peek().time() <= end) {
      Due due = queue.poll();
      now = Math.max(now, due.time());
      if (!due.handle().isCancelled()) {
        due.task().run();
      }
    }
    now = Math.max(now, end);
  }

  long milliseconds() {
    return Duration.ofNanos(now).toMillis();
  }

  @Override
  public long now() {
    return now;
  }

  @Override
  public void start(Runnable task) {
    var _ = after(0, task);
  }

  @Override
  public Future<?> after(long delay, Runnable task) {
    Future<?> handle = new FutureTask<>(() -> null);
    queue.add(new Due(now + delay, order++, task, handle));
    return handle;
  }

  @Override
  public RandomGenerator random() {
    return () -> Long.MIN_VALUE;
  }

  @Override
  public void close() {
    queue.clear();
  }
}
