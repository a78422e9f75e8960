package dev.thaw.format;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a flat format: its own, then the fields of rows. */
final class Columns {
  private final List<String> header;
  private final List<String> fields;
  private @Nullable RowSchema placed;
  private int[] places = {};

  private Columns(List<String> header, int own) {
    this.header = List.copyOf(header);
    this.fields = this.header.subList(own, header.size());
  }

  /**
   * The columns for a batch. A table's follow its schema. Another source's stay as they were while
   * they have a place for every field. An own column yields its name to a field.
   */
  static Columns of(Batch batch, List<String> own, List<String> previous) {
    List<String> names = batch.schema().names();
    if (batch.commit() == null
        && previous.size() >= own.size()
        && new HashSet<>(previous.subList(own.size(), previous.size())).containsAll(names)) {
      return new Columns(previous, own.size());
    }
    List<String> header = new ArrayList<>();
    for (String name : own) {
      String free = name;
      while (names.contains(free)) {
        free = "_" + free;
      }
      header.add(free);
    }
    header.addAll(names);
    return new Columns(header, own.size());
  }

  List<String> header() {
    return header;
  }

  int fieldCount() {
    return fields.size();
  }

  /** A row's value under the field column with this index. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Object value(Row row, int field) {
    if (row.schema() != placed) {
      placed = row.schema();
      places = fields.stream().mapToInt(row.schema()::indexOf).toArray();
    }
    return places[field] < 0 ? null : row.get(places[field]);
  }
}
