package dev.thaw.lookup;

import java.time.Duration;
import java.util.Optional;

/**
 * A snapshot of one lookup's counters, which swaps do not reset.
 *
 * @param lookups the lookups that were answered, misses included
 * @param misses those that found no row
 * @param cached those that the cache answered
 * @param giveUps the lookups that failed
 * @param reads the requests for rows that were sent to the store, each for one key or more
 * @param attempts the keys in those requests
 * @param retries the attempts that followed a failed one
 * @param hedges the reads that doubled a slow one
 * @param p50 the median time to an answer, retries included, to within 7%
 * @param p99 the 99th percentile of the same
 * @param trouble what lookups are waiting for, while the store is failing or a service is absent
 */
public record LookupStats(
    String store,
    long lookups,
    long misses,
    long cached,
    long giveUps,
    long reads,
    long attempts,
    long retries,
    long hedges,
    Duration p50,
    Duration p99,
    Optional<String> trouble) {}
