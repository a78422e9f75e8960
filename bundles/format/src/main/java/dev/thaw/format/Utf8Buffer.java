package dev.thaw.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Growing bytes that encoders write into directly, after they have reserved room. */
class Utf8Buffer {
  /** Small enough to stay in a core's cache, and the size of a pipe. */
  private static final int DRAIN_AT = 1 << 16;

  byte[] bytes = new byte[64];
  int size;

  /** Makes room for {@code more} bytes, and returns the array that has it. */
  final byte[] reserve(int more) {
    if (bytes.length - size < more) {
      bytes = Arrays.copyOf(bytes, Math.max(Math.addExact(size, more), size * 2));
    }
    return bytes;
  }

  final void put(char ascii) {
    reserve(1)[size++] = (byte) ascii;
  }

  final void put(byte[] encoded) {
    System.arraycopy(encoded, 0, reserve(encoded.length), size, encoded.length);
    size += encoded.length;
  }

  final void put(String text) {
    put(text.getBytes(UTF_8));
  }

  /** Ends a line, and passes the lines on once there are enough of them. */
  final void endLine(OutputStream out) throws IOException {
    put('\n');
    if (size >= DRAIN_AT) {
      drain(out);
    }
  }

  final void drain(OutputStream out) throws IOException {
    int length = size;
    size = 0;
    out.write(bytes, 0, length);
  }

  final byte[] takeBytes() {
    byte[] taken = Arrays.copyOf(bytes, size);
    size = 0;
    return taken;
  }

  final String takeText() {
    String taken = new String(bytes, 0, size, UTF_8);
    size = 0;
    return taken;
  }
}
