package dev.thaw.firehose.files;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * A checksum of the bytes that have been consumed: all of the first 32 MiB, and the last few. So it
 * takes milliseconds to check however far on it is, and any edit that moves the place fails it.
 */
final class Digest {
  /** How many of the first bytes are kept. */
  static final int FIRST_BYTES = 1 << 14;

  private static final int HEAD = 32 << 20;

  private final CRC32C head = new CRC32C();
  private final Tail tail = new Tail();
  private final byte[] first = new byte[FIRST_BYTES];
  private long length;

  byte[] firstBytes() {
    return Arrays.copyOf(first, (int) Math.min(length, FIRST_BYTES));
  }

  long length() {
    return length;
  }

  long value() {
    CRC32C last = new CRC32C();
    last.update(tail.bytes());
    return head.getValue() << 32 | last.getValue();
  }

  void update(byte[] bytes, int count) {
    if (length < FIRST_BYTES) {
      System.arraycopy(bytes, 0, first, (int) length, Math.min(count, FIRST_BYTES - (int) length));
    }
    head.update(bytes, 0, Math.clamp(HEAD - length, 0, count));
    tail.append(bytes, 0, count);
    length += count;
  }

  /** Takes in a stream up to an offset, skipping what does not count. */
  void advance(InputStream in, long offset) throws IOException {
    readTo(in, Math.min(offset, HEAD));
    long skipped = Math.max(0, offset - Tail.SIZE - length);
    in.skipNBytes(skipped);
    length += skipped;
    readTo(in, offset);
  }

  private void readTo(InputStream in, long offset) throws IOException {
    byte[] buffer = new byte[Math.clamp(offset - length, 0, 1 << 16)];
    while (length < offset) {
      int count = in.read(buffer, 0, Math.clamp(offset - length, 0, buffer.length));
      if (count < 0) {
        throw new EOFException();
      }
      update(buffer, count);
    }
  }
}
