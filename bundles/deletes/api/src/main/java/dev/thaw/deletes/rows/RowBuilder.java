package dev.thaw.deletes.rows;

import java.util.Arrays;

/** Collects cells into rows. One thread uses it, again and again. */
public final class RowBuilder {
  private byte[] data = new byte[256];
  private int[] offsets = new int[16];
  private int size;
  private int length;

  /** The rows that are complete. */
  public int size() {
    return size;
  }

  /** The bytes so far. */
  public int length() {
    return length;
  }

  public void putNull() {
    room(1)[length++] = Cells.NULL;
  }

  /** Starts a struct, whose fields follow. */
  public void putPresent() {
    room(1)[length++] = Cells.PRESENT;
  }

  public void putBoolean(boolean value) {
    length = Cells.putBoolean(room(2), length, value);
  }

  public void putInt(int value) {
    length = Cells.putInt(room(5), length, value);
  }

  public void putLong(long value) {
    length = Cells.putLong(room(9), length, value);
  }

  void putFloat(float value) {
    length = Cells.putFloat(room(5), length, value);
  }

  void putDouble(double value) {
    length = Cells.putDouble(room(9), length, value);
  }

  void putUnscaled(int width, byte[] value) {
    length = Cells.putUnscaled(room(1 + width), length, width, value, 0, value.length);
  }

  void putBytes(byte[] value) {
    length = Cells.putBytes(room(6 + value.length), length, value, 0, value.length);
  }

  void putLength(int count) {
    length = Cells.putLength(room(6), length, count);
  }

  /** Appends cells that are packed already. */
  public void putPacked(byte[] cells, int from, int to) {
    System.arraycopy(cells, from, room(to - from), length, to - from);
    length += to - from;
  }

  public void endRow() {
    if (++size == offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * size);
    }
    offsets[size] = length;
  }

  /** Appends the whole rows from {@code from} up to {@code to}. */
  public void add(PackedRows rows, int from, int to) {
    int shift = length - rows.start(from);
    putPacked(rows.data(), rows.start(from), rows.start(to));
    if (size + to - from >= offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * (size + to - from));
    }
    for (int row = from; row < to; row++) {
      offsets[++size] = rows.end(row) + shift;
    }
  }

  /** Hands over the rows, and starts again with none. */
  public PackedRows build() {
    PackedRows rows =
        new PackedRows(Arrays.copyOf(data, length), Arrays.copyOf(offsets, size + 1), size);
    size = 0;
    length = 0;
    return rows;
  }

  private byte[] room(int more) {
    if (more > data.length - length) {
      data = Arrays.copyOf(data, Math.max(Math.addExact(length, more), 2 * data.length));
    }
    return data;
  }
}
