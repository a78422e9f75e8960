package dev.thaw.lookup.retry;

/**
 * The reads that may be repeated. Only successes earn them, so a store that answers nothing gets
 * little more than the first attempts. Not thread-safe.
 */
final class Budget {
  private final int cap;
  private int tokens;

  Budget(int cap) {
    this.cap = cap;
    this.tokens = cap;
  }

  /** A retry that succeeds also gets its token back, so a backlog drains faster and faster. */
  void earn(boolean byRetry) {
    tokens = (int) Math.min(cap, tokens + (byRetry ? 2L : 1L));
  }

  boolean allowsRetry() {
    return tokens > 0;
  }

  /** Hedges are a luxury, and leave half the budget to retries. */
  boolean allowsHedge() {
    return tokens > cap / 2;
  }

  void spend() {
    tokens--;
  }
}
