package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.rows.PackedRows;
import java.util.Arrays;

/** Packed rows, one at a time. The bytes of a row stay as they are after it has moved on. */
abstract class RowStream {
  byte[] data = PackedRows.NONE.data();
  int start;
  int end;

  /** Moves to the next row; false if there is none. */
  abstract boolean next();

  final boolean at(PackedRows rows, int row) {
    data = rows.data();
    start = rows.start(row);
    end = rows.end(row);
    return true;
  }

  final boolean at(RowStream other) {
    data = other.data;
    start = other.start;
    end = other.end;
    return true;
  }

  final int compareTo(RowStream other) {
    return Arrays.compareUnsigned(data, start, end, other.data, other.start, other.end);
  }
}
