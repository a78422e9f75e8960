package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.rows.FieldFinder;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;
import dev.thaw.deletes.rows.RowLayout;
import java.util.List;

/** The fields that identify a row, if any. Rows sort by key when a copy of it leads them. */
public final class RowKey {
  private final FieldFinder[] fields;

  public RowKey(RowLayout layout, List<Integer> fieldIds) {
    fields = fieldIds.stream().map(layout::finder).toArray(FieldFinder[]::new);
  }

  public boolean isNone() {
    return fields.length == 0;
  }

  /** Appends the cells of the key of the row at {@code start}. */
  public void copy(byte[] data, int start, RowBuilder out) {
    for (FieldFinder field : fields) {
      int cell = field.find(data, start);
      out.putPacked(data, cell, field.end(data, cell));
    }
  }

  /** The same rows, each led by its key. */
  PackedRows lead(PackedRows rows) {
    if (isNone()) {
      return rows;
    }
    RowBuilder out = new RowBuilder();
    for (int row = 0; row < rows.size(); row++) {
      copy(rows.data(), rows.start(row), out);
      out.putPacked(rows.data(), rows.start(row), rows.end(row));
      out.endRow();
    }
    return out.build();
  }

  /** Where the key that leads a row ends. */
  int end(byte[] data, int start) {
    int at = start;
    for (FieldFinder field : fields) {
      at = field.end(data, at);
    }
    return at;
  }
}
