package dev.thaw.firehose.files;

import java.util.Arrays;

/** The last bytes of a stream. */
final class Tail {
  static final int SIZE = 1024;

  private final byte[] last = new byte[SIZE];
  private int held;

  void append(byte[] bytes, int from, int count) {
    int added = Math.min(count, SIZE);
    System.arraycopy(last, added, last, 0, SIZE - added);
    System.arraycopy(bytes, from + count - added, last, SIZE - added, added);
    held = Math.min(SIZE, held + added);
  }

  void clear() {
    held = 0;
  }

  byte[] bytes() {
    return Arrays.copyOfRange(last, SIZE - held, SIZE);
  }
}
