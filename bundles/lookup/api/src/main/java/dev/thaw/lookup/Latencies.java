package dev.thaw.lookup;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLongArray;

/** A histogram of durations, with 16 buckets to each power of two. Thread-safe. */
public final class Latencies {
  private static final int PRECISION = 4;

  private final AtomicLongArray counts = new AtomicLongArray(Long.SIZE << PRECISION);

  public void add(long nanos) {
    long value = Math.max(0, nanos);
    int shift = Math.max(0, Long.SIZE - 1 - PRECISION - Long.numberOfLeadingZeros(value));
    counts.incrementAndGet((shift << PRECISION) + (int) (value >>> shift));
  }

  /** The time that this share of the durations does not exceed, rounded up; zero if none. */
  public Duration quantile(double share) {
    long total = 0;
    for (int bucket = 0; bucket < counts.length(); bucket++) {
      total += counts.get(bucket);
    }
    int bucket = 0;
    long seen = counts.get(0);
    while (seen < total * share) {
      seen += counts.get(++bucket);
    }
    int shift = Math.max(0, (bucket >> PRECISION) - 1);
    return Duration.ofNanos(((bucket + 1L - (shift << PRECISION)) << shift) - 1);
  }
}
