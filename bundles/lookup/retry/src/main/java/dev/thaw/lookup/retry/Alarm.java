package dev.thaw.lookup.retry;

import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** One timer for many due times. It may ring early, so its task looks and sets it again. */
final class Alarm {
  private final Scheduler scheduler;
  private final Runnable task;
  private @Nullable Future<?> timer;
  private long due = Policy.FOREVER;

  Alarm(Scheduler scheduler, Runnable task) {
    this.scheduler = scheduler;
    this.task = task;
  }

  synchronized void ringBy(long time) {
    if (time < due) {
      if (timer != null) {
        timer.cancel(false);
      }
      due = time;
      timer = scheduler.after(time - scheduler.now(), this::ring);
    }
  }

  private void ring() {
    synchronized (this) {
      due = Policy.FOREVER;
    }
    task.run();
  }
}
