package dev.thaw.deletes.columnar;

import java.io.Closeable;
import java.io.IOException;
import java.util.function.Supplier;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;
import org.jspecify.annotations.Nullable;

/** Reads ranges of an open Parquet file; those in its tail come from memory. */
final class FileBytes implements Closeable {
  private final Supplier<InputFile> input;
  private final boolean remote;
  private final Footer footer;
  private @Nullable SeekableInputStream stream;

  /** A remote file is asked for anew for each range, so that renewed credentials are used. */
  FileBytes(Supplier<InputFile> input, boolean remote, Footer footer) {
    this.remote = remote;
    this.input = input;
    this.footer = footer;
  }

  /** Any thread may read a remote file, and only one a local file. */
  void read(long position, byte[] into, int length) throws IOException {
    int stored = copyTail(position, into, length);
    if (stored == 0) {
      return;
    }
    if (remote) {
      IOUtil.readFully(input.get(), position, into, 0, stored);
      return;
    }
    if (stream == null) {
      stream = input.get().newStream();
    }
    if (stream instanceof RangeReadable ranges) {
      ranges.readFully(position, into, 0, stored);
    } else {
      stream.seek(position);
      IOUtil.readFully(stream, into, 0, stored);
    }
  }

  byte[] fetch(long position, int length) throws IOException {
    byte[] bytes = new byte[length];
    read(position, bytes, length);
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
