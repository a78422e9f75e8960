package dev.thaw.deletes.columnar;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** The bytes of one column chunk, from planned requests if it has any, else read on demand. */
final class ChunkBytes extends InputStream {
  /** Enough for most page headers. */
  private static final int LEAST_READ = 256;

  private static final int FETCHES_AHEAD = 2;

  private final FileBytes file;
  private final long end;
  private final Deque<Fetch> planned = new ArrayDeque<>();
  private final Buffer own = new Buffer();
  private byte[] window = new byte[0];
  private long windowStart;
  private long windowEnd;
  private long position;

  ChunkBytes(FileBytes file, long end) {
    this.file = file;
    this.end = end;
  }

  void expect(Fetch fetch) {
    if (!fetch.equals(planned.peekLast())) {
      planned.add(fetch);
    }
  }

  void prefetch() {
    planned.stream().limit(FETCHES_AHEAD).forEach(fetch -> fetch.begin(file));
  }

  long position() {
    return position;
  }

  void seek(long target) {
    position = target;
  }

  /** The next bytes, valid until the next call. */
  Span take(int length) throws IOException {
    if (length < 0 || length > end - position) {
      throw new EOFException("a page runs past the end of its column, so it is corrupt");
    }
    if (length > 0 && (position < windowStart || position + length > windowEnd)) {
      fill(length);
      if (position + length > windowEnd) {
        return new Span(readNBytes(length), 0, length);
      }
    }
    position += length;
    return new Span(window, length == 0 ? 0 : (int) (position - length - windowStart), length);
  }

  @Override
  public int read() throws IOException {
    return buffered() == 0 ? -1 : window[(int) (position++ - windowStart)] & 0xFF;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = length == 0 ? 0 : Math.min(length, buffered());
    if (count == 0) {
      return length == 0 ? 0 : -1;
    }
    System.arraycopy(window, (int) (position - windowStart), into, offset, count);
    position += count;
    return count;
  }

  private int buffered() throws IOException {
    if (position >= end) {
      return 0;
    }
    if (position < windowStart || position >= windowEnd) {
      fill(1);
    }
    return (int) (windowEnd - position);
  }

  private void fill(int length) throws IOException {
    while (!planned.isEmpty() && planned.peek().end <= position) {
      planned.remove();
    }
    Fetch fetch = planned.peek();
    if (fetch != null && fetch.start <= position) {
      prefetch();
      window = fetch.await(file);
      windowStart = fetch.start;
      windowEnd = fetch.end;
    } else {
      // A little more than a page brings the next one's header along.
      int size = (int) Math.min(end - position, (long) length + LEAST_READ);
      window = own.atLeast(size);
      file.read(position, window, size);
      windowStart = position;
      windowEnd = position + size;
    }
  }
}
