package dev.thaw.pipeline.engine;

import org.jspecify.annotations.Nullable;

/**
 * The request that a run end. A thread that is waiting or opening is interrupted. One that is
 * delivering is only woken, since an interrupt would cost it the transaction. Thread-safe.
 */
final class Halt {
  private final Thread thread = Thread.currentThread();
  private volatile boolean requested;
  private @Nullable Runnable wake;

  synchronized void request() {
    requested = true;
    if (wake == null) {
      thread.interrupt();
    } else {
      wake.run();
    }
  }

  boolean isRequested() {
    return requested;
  }

  /** Throws if the run is to end; otherwise forgets an interrupt that was for something else. */
  synchronized void check() throws InterruptedException {
    var _ = Thread.interrupted();
    if (requested) {
      throw new InterruptedException();
    }
  }

  /** From now on, a request runs {@code wake}. */
  synchronized void gently(Runnable wake) throws InterruptedException {
    check();
    this.wake = wake;
  }

  /** From now on, a request interrupts. */
  synchronized void abruptly() {
    wake = null;
  }
}
