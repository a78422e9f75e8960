package dev.thaw.deletes.columnar;

import java.io.Closeable;
import java.io.IOException;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Reads ranges of an open Parquet file; those in its tail come from memory. */
final class FileBytes implements Closeable {
  private final InputFile input;
  private final Footer footer;
  private @Nullable SeekableInputStream stream;

  FileBytes(InputFile input, Footer footer) {
    this.input = input;
    this.footer = footer;
  }

  /** Reads on the cursor's own thread. */
  void read(long position, byte[] into, int length) throws IOException {
    int stored = copyTail(position, into, length);
    if (stored == 0) {
      return;
    }
    if (stream == null) {
      stream = input.newStream();
    }
    if (stream instanceof RangeReadable ranges) {
      ranges.readFully(position, into, 0, stored);
    } else {
      stream.seek(position);
      IOUtil.readFully(stream, into, 0, stored);
    }
  }

  /** Reads on any thread. */
  byte[] fetch(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    int stored = copyTail(position, bytes, length);
    if (stored > 0) {
      IOUtil.readFully(input, position, bytes, 0, stored);
    }
    return bytes;
  }

  /** Copies the part of a range that is in the tail, and returns how much comes before that. */
  private int copyTail(long position, byte[] into, int length) {
    int before = Math.clamp(footer.tailStart - position, 0, length);
    if (before < length) {
      int from = Math.toIntExact(position + before - footer.tailStart);
      System.arraycopy(footer.tail, from, into, before, length - before);
    }
    return before;
  }

  @Override
  public void close() throws IOException {
    if (stream != null) {
      stream.close();
    }
  }
}
