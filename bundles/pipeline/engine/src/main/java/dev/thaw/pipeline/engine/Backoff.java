package dev.thaw.pipeline.engine;

import java.time.Duration;
import java.util.concurrent.ThreadLocalRandom;

/** Waits that double, with jitter, up to a limit. */
final class Backoff {
  private static final long FIRST_MILLIS = 50;
  private static final long LONGEST_MILLIS = Duration.ofSeconds(10).toMillis();

  private long millis = FIRST_MILLIS;

  void sleep() throws InterruptedException {
    Thread.sleep(ThreadLocalRandom.current().nextLong(millis / 2, millis + 1));
    millis = Math.min(2 * millis, LONGEST_MILLIS);
  }

  void reset() {
    millis = FIRST_MILLIS;
  }
}
