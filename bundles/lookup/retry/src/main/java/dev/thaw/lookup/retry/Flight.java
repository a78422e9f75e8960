package dev.thaw.lookup.retry;

import dev.thaw.lookup.Key;
import dev.thaw.lookup.retry.Source.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReferenceArray;

/**
 * One attempt at a batch: a read and perhaps its hedge. Guarded by the dispatcher's lock, but for
 * the outcomes, which the reading threads fill in.
 */
final class Flight<V> {
  final List<Fetch<V>> fetches;
  final List<Key> keys;
  final long started;
  final int retried;
  final AtomicReferenceArray<Outcome<V>> outcomes;
  final List<Thread> readers = new ArrayList<>(2);
  final List<Future<?>> timers = new ArrayList<>(2);

  /** Whether the attempt has its result, so that a read that is still out no longer matters. */
  boolean landed;

  Flight(List<Fetch<V>> fetches, long started) {
    this.fetches = fetches;
    this.keys = fetches.stream().map(fetch -> fetch.key).toList();
    this.started = started;
    this.retried = fetches.getFirst().sent > 0 ? fetches.size() : 0;
    this.outcomes = new AtomicReferenceArray<>(fetches.size());
    fetches.forEach(fetch -> fetch.sent++);
  }

  boolean isForRows() {
    return keys.getFirst().size() > 0;
  }

  /** Whether the store answered for any key, as it does before a stream is cut. */
  boolean madeProgress() {
    for (int i = 0; i < outcomes.length(); i++) {
      if (outcomes.get(i) != null) {
        return true;
      }
    }
    return false;
  }

  void abort() {
    readers.forEach(Thread::interrupt);
  }
}
