package dev.thaw.deletes.columnar;

/** An array that is used again for page after page. */
final class Buffer {
  private byte[] bytes = new byte[0];

  /** An array of at least this size, whose content is of no use. */
  byte[] atLeast(int size) {
    if (bytes.length < size) {
      bytes = new byte[size + Math.min(size / 8, 1 << 16)];
    }
    return bytes;
  }
}
