package dev.thaw.sink.jdbc;

import java.util.List;

/**
 * Where the fields of a stream go in one table.
 *
 * @param columns one for each field, in the order of the fields
 * @param match those that a row is found by: its key or, with no key, all that the source has
 */
record Layout(String table, List<Column> columns, List<Column> match, boolean keyed) {
  /** The places of {@link #match} among the columns. */
  int[] matchPlaces() {
    return match.stream().mapToInt(columns::indexOf).toArray();
  }

  /** The columns that an update sets. */
  List<Column> values() {
    return columns.stream().filter(column -> !match.contains(column)).toList();
  }
}
