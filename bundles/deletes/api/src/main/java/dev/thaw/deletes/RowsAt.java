package dev.thaw.deletes;

import dev.thaw.deletes.rows.PackedRows;

/** A batch of a file's rows, and the position of each, ascending. */
@SuppressWarnings("ArrayRecordComponent") // Handed over, never compared.
public record RowsAt(PackedRows rows, int[] positions) {
  public int size() {
    return rows.size();
  }

  public int lastPosition() {
    return positions[rows.size() - 1];
  }
}
