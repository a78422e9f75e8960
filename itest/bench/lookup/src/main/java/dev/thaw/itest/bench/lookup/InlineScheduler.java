package dev.thaw.itest.bench.lookup;

import dev.failsafe.spi.DefaultScheduledFuture;
import java.util.concurrent.Callable;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Runs a peer's task at once, on the calling thread, which spares it a hand-over. */
final class InlineScheduler extends ScheduledThreadPoolExecutor {
  private final ScheduledFuture<?> done = new DefaultScheduledFuture<>();

  InlineScheduler() {
    super(0);
  }

  @Override
  public ScheduledFuture<?> schedule(Runnable task, long delay, TimeUnit unit) {
    task.run();
    return done;
  }

  ScheduledFuture<?> forFailsafe(Callable<?> task, long delay, TimeUnit unit) {
    try {
      task.call();
      return done;
    } catch (Exception e) {
      throw new IllegalStateException(
          "A task with a delay of " + delay + " " + unit + " failed", e);
    }
  }
}
