package dev.thaw.lookup.spanner;

import com.google.protobuf.ListValue;
import com.google.spanner.v1.KeyRange;
import com.google.spanner.v1.KeySet;
import dev.thaw.lookup.Key;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * The way from a key to a table's rows.
 *
 * @param sortedBy the key columns of the index or, with none, of the table
 * @param key the first or all of those, in the order that a caller gives them
 */
record Route(
    String table,
    Optional<String> index,
    List<String> primaryKey,
    List<String> sortedBy,
    List<String> key) {

  /** Whether a key has one row at most. */
  boolean isPoint() {
    return index.isEmpty() && key.size() == sortedBy.size();
  }

  /** A range from a prefix to itself has every row that starts with it. */
  KeySet keySet(Collection<Key> keys) {
    KeySet.Builder set = KeySet.newBuilder();
    for (Key wanted : keys) {
      ListValue.Builder parts = ListValue.newBuilder();
      for (String column : sortedBy.subList(0, key.size())) {
        parts.addValues(
            SpannerValues.encode(Objects.requireNonNull(wanted.get(key.indexOf(column)))));
      }
      if (isPoint()) {
        set.addKeys(parts);
      } else {
        set.addRanges(KeyRange.newBuilder().setStartClosed(parts).setEndClosed(parts));
      }
    }
    return set.build();
  }
}
