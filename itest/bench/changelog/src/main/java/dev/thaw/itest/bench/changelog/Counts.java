package dev.thaw.itest.bench.changelog;

/** How many rows a changelog adds and removes. */
record Counts(long inserts, long deletes) {
  long total() {
    return inserts + deletes;
  }

  /** No time is reported for a run that gave the wrong answer. */
  void check(String who, Counts expected) {
    if (!equals(expected)) {
      throw new IllegalStateException(who + " gave " + this + " instead of " + expected);
    }
  }
}
