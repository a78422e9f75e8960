package dev.thaw.operations;

import dev.thaw.lookup.LookupStats;

/** The {@link LookupStats} of all open lookups of one store. Times are those of the slowest. */
public record StoreFigures(
    long lookups,
    long misses,
    long cached,
    long giveUps,
    long reads,
    long retries,
    double p50Seconds,
    double p99Seconds,
    String trouble) {

  static StoreFigures of(LookupStats stats) {
    return new StoreFigures(
        stats.lookups(),
        stats.misses(),
        stats.cached(),
        stats.giveUps(),
        stats.reads(),
        stats.retries(),
        stats.p50().toNanos() / 1e9,
        stats.p99().toNanos() / 1e9,
        stats.trouble().orElse(""));
  }

  StoreFigures plus(StoreFigures other) {
    return new StoreFigures(
        lookups + other.lookups,
        misses + other.misses,
        cached + other.cached,
        giveUps + other.giveUps,
        reads + other.reads,
        retries + other.retries,
        Math.max(p50Seconds, other.p50Seconds),
        Math.max(p99Seconds, other.p99Seconds),
        trouble.isEmpty() ? other.trouble : trouble);
  }
}
