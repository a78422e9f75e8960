package dev.thaw.lookup.retry;

import dev.thaw.lookup.Latencies;

/** The 95th percentile of the last full window of reads. Not thread-safe. */
final class HedgeDelay {
  static final int WINDOW = 200;

  private Latencies window = new Latencies();
  private int seen;
  private long delay = Policy.FOREVER;

  void add(long nanos) {
    window.add(nanos);
    if (++seen == WINDOW) {
      delay = window.quantile(0.95).toNanos();
      window = new Latencies();
      seen = 0;
    }
  }

  long get() {
    return delay;
  }
}
