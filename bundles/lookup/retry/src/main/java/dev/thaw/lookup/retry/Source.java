package dev.thaw.lookup.retry;

import dev.thaw.lookup.Key;
import java.util.List;
import java.util.function.BiConsumer;

/** What is read in batches: a table's rows or, under the empty key, the table itself. */
@FunctionalInterface
interface Source<V> {
  /** Tries once, and reports each key by its index. If this returns, it has reported them all. */
  void read(List<Key> keys, BiConsumer<Integer, Outcome<V>> outcomes) throws Exception;

  /** What a store has said about one key. */
  sealed interface Outcome<V> {}

  record Found<V>(V value) implements Outcome<V> {}

  record Rejected<V>(Throwable reason) implements Outcome<V> {}
}
