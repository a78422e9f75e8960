package dev.thaw.format;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Row;
import org.jspecify.annotations.Nullable;

/** What every writer asks of a batch's entries. */
final class Rows {
  private Rows() {}

  static Row require(Entry entry) {
    if (entry instanceof BadRecord bad) {
      throw new ThawException(bad.place() + ": " + bad.message());
    }
    return (Row) entry;
  }

  /** A field's value, or null where a row of an untyped source lacks the field. */
  static @Nullable Object get(Row row, String name) {
    int index = row.schema().indexOf(name);
    return index < 0 ? null : row.get(index);
  }
}
