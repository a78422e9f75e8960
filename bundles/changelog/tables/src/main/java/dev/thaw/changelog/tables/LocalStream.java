package dev.thaw.changelog.tables;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.apache.iceberg.io.RangeReadable;
import org.apache.iceberg.io.SeekableInputStream;

/** A buffered stream over a local file. Its ranges may be read by several threads at once. */
final class LocalStream extends SeekableInputStream implements RangeReadable {
  private static final int BUFFER = 8 << 10;

  /** A channel copies through a native buffer as large as the read, which each thread keeps. */
  private static final int LONGEST_READ = 256 << 10;

  private final Path path;
  private final FileChannel channel;
  private final long length;
  private byte[] buffer = {};
  private long bufferStart;
  private int buffered;
  private long position;

  LocalStream(Path path, FileChannel channel, long length) {
    this.path = path;
    this.channel = channel;
    this.length = length;
  }

  @Override
  public long getPos() {
    return position;
  }

  @Override
  public void seek(long to) throws IOException {
    if (to < 0) {
      throw new EOFException(path + " is too short to be what the table says it is.");
    }
    position = to;
  }

  @Override
  public long skip(long count) {
    long skipped = Math.clamp(count, 0, available());
    position += skipped;
    return skipped;
  }

  @Override
  public int available() {
    return Math.clamp(length - position, 0, Integer.MAX_VALUE);
  }

  @Override
  public int read() throws IOException {
    if (position >= length) {
      return -1;
    }
    fill();
    return buffer[(int) (position++ - bufferStart)] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int wanted) throws IOException {
    int count = Math.min(wanted, available());
    if (count == 0) {
      return wanted == 0 ? 0 : -1;
    }
    if (count >= BUFFER) {
      readFully(position, into, offset, count);
    } else {
      fill();
      if (position + count > bufferStart + buffered) {
        load();
      }
      System.arraycopy(buffer, (int) (position - bufferStart), into, offset, count);
    }
    position += count;
    return count;
  }

  private void fill() throws IOException {
    if (position < bufferStart || position >= bufferStart + buffered) {
      load();
    }
  }

  private void load() throws IOException {
    if (buffer.length == 0) {
      buffer = new byte[(int) Math.min(BUFFER, length)];
    }
    int count = Math.min(buffer.length, available());
    buffered = 0;
    readFully(position, buffer, 0, count);
    bufferStart = position;
    buffered = count;
  }

  @Override
  public void readFully(long from, byte[] into, int offset, int count) throws IOException {
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, LONGEST_READ);
      int read = channel.read(ByteBuffer.wrap(into, offset + done, step), from + done);
      if (read < 0) {
        throw new EOFException(
            "%s has %d bytes, too few to read up to %d.".formatted(path, length, from + count));
      }
      done += read;
    }
  }

  @Override
  public int readTail(byte[] into, int offset, int wanted) throws IOException {
    int count = (int) Math.min(wanted, length);
    readFully(length - count, into, offset, count);
    return count;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
