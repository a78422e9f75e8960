package dev.thaw.lookup;

import java.time.Duration;
import java.util.Optional;

/**
 * One try at one key, or at the table's layout.
 *
 * @param key as the store has it; absent for the layout
 * @param number counts from 1
 * @param failure absent if the store answered
 * @param retryIn the delay before the next attempt; absent if there will be none
 */
public record Attempt(
    Optional<Key> key,
    int number,
    Duration took,
    Optional<Throwable> failure,
    Optional<Duration> retryIn) {}
