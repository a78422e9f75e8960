package dev.thaw.deletes.rows;

import java.util.Arrays;

/** Packed rows, one after another in one array. Nobody changes the arrays once it is made. */
public final class PackedRows {
  public static final PackedRows NONE = new PackedRows(new byte[0], new int[1], 0);

  private final byte[] data;
  private final int[] offsets;
  private final int size;

  /**
   * Row {@code i} is {@code data} from {@code offsets[i]} to {@code offsets[i + 1]}; the first
   * starts at 0.
   */
  public PackedRows(byte[] data, int[] offsets, int size) {
    this.data = data;
    this.offsets = offsets;
    this.size = size;
  }

  public byte[] data() {
    return data;
  }

  public int size() {
    return size;
  }

  /** Where a row starts; {@code start(size())} is where the last one ends. */
  public int start(int row) {
    return offsets[row];
  }

  public int end(int row) {
    return offsets[row + 1];
  }

  /** These rows from {@code first} on, and then all of {@code more}. */
  public PackedRows concat(int first, PackedRows more) {
    int length = offsets[size] - offsets[first];
    byte[] joined = Arrays.copyOfRange(data, offsets[first], offsets[size] + more.start(more.size));
    System.arraycopy(more.data, 0, joined, length, joined.length - length);
    int[] starts = new int[size - first + more.size + 1];
    for (int row = first; row < size; row++) {
      starts[row - first] = offsets[row] - offsets[first];
    }
    for (int row = 0; row <= more.size; row++) {
      starts[size - first + row] = length + more.offsets[row];
    }
    return new PackedRows(joined, starts, starts.length - 1);
  }

  public long hash(int row) {
    return Cells.hash(data, offsets[row], offsets[row + 1]);
  }

  public boolean same(int row, PackedRows other, int otherRow) {
    return Arrays.equals(
        data, start(row), end(row), other.data, other.start(otherRow), other.end(otherRow));
  }

  /** How many rows, from {@code row} here and from {@code otherRow} there, are equal in turn. */
  public int equalRun(int row, PackedRows other, int otherRow) {
    int differs =
        Arrays.mismatch(
            data,
            offsets[row],
            offsets[size],
            other.data,
            other.offsets[otherRow],
            other.offsets[other.size]);
    if (differs < 0) {
      return size - row;
    }
    int found = Arrays.binarySearch(offsets, row, size + 1, offsets[row] + differs);
    return (found >= 0 ? found : -found - 2) - row;
  }
}
