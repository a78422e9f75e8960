/**
 * The policies between a caller and a store. A {@code Caller} waits until its deadline for a {@code
 * Fetch}, the retry loop of one key. The {@code Dispatcher} puts fetches into a {@code Flight}, one
 * attempt at a batch, as far as the bound on reads and the {@code Budget} allow.
 */
@NullMarked
package dev.thaw.lookup.retry;

import org.jspecify.annotations.NullMarked;
