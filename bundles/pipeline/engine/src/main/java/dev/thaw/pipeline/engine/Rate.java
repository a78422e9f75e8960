package dev.thaw.pipeline.engine;

import java.time.Duration;

/** A count per second, in which what is older than a few seconds fades away. */
final class Rate {
  private static final double MEMORY_NANOS = Duration.ofSeconds(5).toNanos();

  private final long began = System.nanoTime();
  private long updated = began;
  private double faded;

  void add(long count) {
    long now = System.nanoTime();
    faded = faded * fade(now - updated) + count;
    updated = now;
  }

  double perSecond() {
    long now = System.nanoTime();
    double seconds = MEMORY_NANOS / 1e9 * (1 - fade(now - began));
    return seconds > 0 ? faded * fade(now - updated) / seconds : 0;
  }

  private static double fade(long nanos) {
    return Math.exp(-nanos / MEMORY_NANOS);
  }
}
