package dev.thaw.lookup.retry;

import java.util.concurrent.CompletableFuture;

/** One wait for a key, in the order of deadlines. */
final class Caller<V> extends CompletableFuture<V> implements Comparable<Caller<V>> {
  final Fetch<V> fetch;
  final long deadline;
  private final long sequence;

  Caller(Fetch<V> fetch, long deadline, long sequence) {
    this.fetch = fetch;
    this.deadline = deadline;
    this.sequence = sequence;
  }

  @Override
  public int compareTo(Caller<V> other) {
    return deadline == other.deadline
        ? Long.compare(sequence, other.sequence)
        : Long.compare(deadline, other.deadline);
  }
}
