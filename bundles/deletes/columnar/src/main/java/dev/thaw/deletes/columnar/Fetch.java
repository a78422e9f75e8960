package dev.thaw.deletes.columnar;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** One request to an object store, which may serve several pages and columns. */
final class Fetch {
  /** Fetching this many bytes in vain costs less than another request. */
  private static final int LARGEST_GAP = 32 << 10;

  /** Bytes that a column is going to read. */
  record Need(ChunkBytes chunk, long start, long end) {}

  final long start;
  long end;
  private @Nullable FutureTask<byte[]> bytes;

  private Fetch(long start) {
    this.start = start;
    this.end = start;
  }

  /**
   * Cuts and merges needs into requests of at most {@code size}, and starts each column's first.
   */
  static void plan(List<Need> needs, int size) {
    List<Need> inOrder = new ArrayList<>(needs);
    inOrder.sort(Comparator.comparingLong(Need::start));
    Fetch fetch = null;
    for (Need need : inOrder) {
      for (long at = need.start(); at < need.end(); at = fetch.end) {
        if (fetch == null || at - fetch.end > LARGEST_GAP || at - fetch.start >= size) {
          fetch = new Fetch(at);
        }
        fetch.end = Math.max(fetch.end, Math.min(need.end(), fetch.start + size));
        need.chunk().expect(fetch);
      }
    }
    inOrder.stream().map(Need::chunk).distinct().forEach(ChunkBytes::prefetch);
  }

  void begin(FileBytes file) {
    var _ = task(file);
  }

  private FutureTask<byte[]> task(FileBytes file) {
    if (bytes == null) {
      bytes = new FutureTask<>(() -> file.fetch(start, (int) (end - start)));
      Thread.startVirtualThread(bytes);
    }
    return bytes;
  }

  byte[] await(FileBytes file) throws IOException {
    try {
      return task(file).get();
    } catch (ExecutionException e) {
      throw new IOException(e.getCause());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    }
  }
}
