package dev.thaw.deletes.columnar;

import java.io.IOException;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;

/** Turns one top-level column into cells, a batch of rows at a time. Rows count within a group. */
interface Column {
  /** The stored columns that it reads. */
  List<ColumnDescriptor> leaves();

  /** Begins a row group, whose first wanted row is given. */
  void open(RowGroupPages group, int firstRow) throws IOException;

  /** Moves on to a row, and returns the row before which a batch that starts there must end. */
  int seek(int row) throws IOException;

  /** Takes up a batch, and adds the size of each row's cell to {@code sizes}. */
  void load(int[] rows, int count, int[] sizes) throws IOException;

  /**
   * Writes the batch's cells {@code from} up to {@code to}, each at {@code at}, and moves that on.
   */
  void write(int from, int to, byte[] out, int[] at);
}
