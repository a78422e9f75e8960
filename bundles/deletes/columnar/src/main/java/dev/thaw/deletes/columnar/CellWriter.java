package dev.thaw.deletes.columnar;

import dev.thaw.deletes.rows.Cells;

/**
 * The loops that write a column's values as cells. An index of -1 is a null, whose cell is one zero
 * byte: the output is zeroed, so it is only stepped over.
 */
final class CellWriter {
  private final Conversion conversion;
  private final int width;

  /** A writer of cells whose values take {@code width} bytes, or -1 if that varies. */
  CellWriter(Conversion conversion, int width) {
    this.conversion = conversion;
    this.width = width;
  }

  void addSizes(PlainValues values, int[] indexes, int count, int[] sizes) {
    if (conversion == Conversion.BYTES) {
      addLengths(values, indexes, count, sizes);
      return;
    }
    for (int i = 0; i < count; i++) {
      sizes[i] += 1 + (width & ~(indexes[i] >> 31));
    }
  }

  private static void addLengths(PlainValues values, int[] indexes, int count, int[] sizes) {
    for (int i = 0; i < count; i++) {
      int length = indexes[i] < 0 ? -1 : values.length(indexes[i]);
      sizes[i] += Cells.lengthSize(length) + length;
    }
  }

  void write(PlainValues values, int[] indexes, int from, int to, byte[] out, int[] at) {
    switch (conversion) {
      case INT -> ints(values, indexes, from, to, out, at);
      case LONG -> longs(values, indexes, from, to, out, at);
      case DOUBLE -> doubles(values, indexes, from, to, out, at);
      case BYTES -> bytes(values, indexes, from, to, out, at);
      default -> others(values, indexes, from, to, out, at);
    }
  }

  private static void ints(PlainValues in, int[] indexes, int from, int to, byte[] out, int[] at) {
    for (int i = from; i < to; i++) {
      at[i] = indexes[i] < 0 ? at[i] + 1 : Cells.putInt(out, at[i], in.getInt(indexes[i]));
    }
  }

  private static void longs(PlainValues in, int[] indexes, int from, int to, byte[] out, int[] at) {
    for (int i = from; i < to; i++) {
      at[i] = indexes[i] < 0 ? at[i] + 1 : Cells.putLong(out, at[i], in.getLong(indexes[i]));
    }
  }

  private static void doubles(
      PlainValues in, int[] indexes, int from, int to, byte[] out, int[] at) {
    for (int i = from; i < to; i++) {
      at[i] =
          indexes[i] < 0
              ? at[i] + 1
              : Cells.putDouble(out, at[i], Double.longBitsToDouble(in.getLong(indexes[i])));
    }
  }

  private static void bytes(PlainValues in, int[] indexes, int from, int to, byte[] out, int[] at) {
    for (int i = from; i < to; i++) {
      int index = indexes[i];
      at[i] =
          index < 0
              ? at[i] + 1
              : Cells.putBytes(out, at[i], in.data, in.start(index), in.length(index));
    }
  }

  private void others(PlainValues in, int[] indexes, int from, int to, byte[] out, int[] at) {
    for (int i = from; i < to; i++) {
      at[i] = indexes[i] < 0 ? at[i] + 1 : other(in, indexes[i], out, at[i]);
    }
  }

  private int other(PlainValues in, int index, byte[] out, int at) {
    return switch (conversion) {
      case BOOLEAN -> Cells.putBoolean(out, at, in.getBoolean(index));
      case INT_TO_LONG -> Cells.putLong(out, at, in.getInt(index));
      case FLOAT -> Cells.putFloat(out, at, Float.intBitsToFloat(in.getInt(index)));
      case FLOAT_TO_DOUBLE -> Cells.putDouble(out, at, Float.intBitsToFloat(in.getInt(index)));
      default -> Cells.putUnscaled(out, at, width, in.data, in.start(index), in.length(index));
    };
  }
}
