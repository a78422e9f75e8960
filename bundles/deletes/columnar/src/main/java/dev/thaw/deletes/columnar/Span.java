package dev.thaw.deletes.columnar;

import java.util.Arrays;

/** Part of an array. */
@SuppressWarnings("ArrayRecordComponent") // Handed over, never compared.
record Span(byte[] array, int from, int length) {
  Span after(int count) {
    return new Span(array, from + count, length - count);
  }

  /** The first {@code count} bytes, in an array of their own. */
  byte[] copy(int count) {
    return Arrays.copyOfRange(array, from, from + count);
  }
}
