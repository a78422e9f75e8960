package dev.thaw.deletes.rows;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The bytes of a packed value. A cell is a tag, 0 for null and 1 otherwise, and then the value.
 * Numbers are big-endian with the sign bit flipped, so that bytes sort as the numbers do. Text and
 * bytes are led by their length. Each {@code put} returns where the next cell goes.
 */
public final class Cells {
  public static final byte NULL = 0;
  public static final byte PRESENT = 1;

  private static final int LONG_LENGTH = 0xFF;
  private static final long GOLDEN = 0x9E3779B97F4A7C15L;
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);

  private Cells() {}

  public static int putBoolean(byte[] out, int at, boolean value) {
    out[at] = PRESENT;
    out[at + 1] = (byte) (value ? 1 : 0);
    return at + 2;
  }

  public static int putInt(byte[] out, int at, int value) {
    out[at] = PRESENT;
    INT.set(out, at + 1, value ^ Integer.MIN_VALUE);
    return at + 5;
  }

  public static int putLong(byte[] out, int at, long value) {
    out[at] = PRESENT;
    LONG.set(out, at + 1, value ^ Long.MIN_VALUE);
    return at + 9;
  }

  /** Every NaN packs alike, and -0.0 differs from 0.0. */
  public static int putFloat(byte[] out, int at, float value) {
    int bits = Float.floatToIntBits(value);
    return putInt(out, at, bits ^ ((bits >> 31) >>> 1));
  }

  public static int putDouble(byte[] out, int at, double value) {
    long bits = Double.doubleToLongBits(value);
    return putLong(out, at, bits ^ ((bits >> 63) >>> 1));
  }

  /** A big-endian two's complement number of any length, as one of {@code width} bytes. */
  public static int putUnscaled(byte[] out, int at, int width, byte[] in, int from, int length) {
    byte sign = length > 0 && in[from] < 0 ? (byte) -1 : 0;
    out[at] = PRESENT;
    for (int i = 0; i < width; i++) {
      int source = length - width + i;
      out[at + 1 + i] = source < 0 ? sign : in[from + source];
    }
    out[at + 1] ^= Byte.MIN_VALUE;
    return at + 1 + width;
  }

  public static int putBytes(byte[] out, int at, byte[] in, int from, int length) {
    int body = putLength(out, at, length);
    System.arraycopy(in, from, out, body, length);
    return body + length;
  }

  /** The start of a cell of {@code length} bytes, elements or entries. */
  public static int putLength(byte[] out, int at, int length) {
    out[at] = PRESENT;
    if (length < LONG_LENGTH) {
      out[at + 1] = (byte) length;
      return at + 2;
    }
    out[at + 1] = (byte) LONG_LENGTH;
    INT.set(out, at + 2, length);
    return at + 6;
  }

  /** How many bytes {@link #putLength} takes. */
  public static int lengthSize(int length) {
    return length < LONG_LENGTH ? 2 : 6;
  }

  public static int getLength(byte[] in, int cell) {
    int length = in[cell + 1] & 0xFF;
    return length < LONG_LENGTH ? length : (int) INT.get(in, cell + 2);
  }

  public static int getInt(byte[] in, int cell) {
    return (int) INT.get(in, cell + 1) ^ Integer.MIN_VALUE;
  }

  public static long getLong(byte[] in, int cell) {
    return (long) LONG.get(in, cell + 1) ^ Long.MIN_VALUE;
  }

  static float getFloat(byte[] in, int cell) {
    int bits = getInt(in, cell);
    return Float.intBitsToFloat(bits ^ ((bits >> 31) >>> 1));
  }

  static double getDouble(byte[] in, int cell) {
    long bits = getLong(in, cell);
    return Double.longBitsToDouble(bits ^ ((bits >> 63) >>> 1));
  }

  /** The eight bytes at {@code from} as a big-endian number, with zeros past {@code to}. */
  public static long word(byte[] in, int from, int to) {
    if (to - from >= Long.BYTES) {
      return (long) LONG.get(in, from);
    }
    long word = 0;
    for (int i = from; i < to; i++) {
      word |= (in[i] & 0xFFL) << (56 - 8 * (i - from));
    }
    return word;
  }

  public static long hash(byte[] in, int from, int to) {
    long hash = (long) to - from;
    int last = Math.max(from, to - Long.BYTES);
    for (int at = from; at < last; at += Long.BYTES) {
      hash = mix(hash ^ (long) LONG.get(in, at));
    }
    return mix(mix(hash ^ word(in, last, to)));
  }

  private static long mix(long value) {
    return Math.unsignedMultiplyHigh(value, GOLDEN) ^ (value * GOLDEN);
  }
}
