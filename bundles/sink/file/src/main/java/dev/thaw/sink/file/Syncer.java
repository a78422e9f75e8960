package dev.thaw.sink.file;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.FileChannel;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Has the disk write while a transaction grows, so that its commit finds little left to sync. */
final class Syncer {
  private static final long STRIDE_BYTES = 8 << 20;

  private final FileChannel channel;
  private @Nullable FutureTask<Boolean> ahead;
  private long unsynced;

  Syncer(FileChannel channel) {
    this.channel = channel;
  }

  void wrote(int bytes) throws IOException {
    unsynced += bytes;
    if (unsynced >= STRIDE_BYTES && (ahead == null || ahead.isDone())) {
      join();
      unsynced = 0;
      ahead =
          new FutureTask<>(() -> {
            channel.force(false);
            return true;
          });
      Thread.ofPlatform().daemon().name("thaw-sync").start(ahead);
    }
  }

  /** Returns when all that was written is durable. */
  void sync() throws IOException {
    channel.force(false);
    unsynced = 0;
    join();
  }

  /** Linux reports a failed write to only one sync, which may be the one that ran ahead. */
  private void join() throws IOException {
    try {
      if (ahead != null) {
        ahead.get();
      }
    } catch (ExecutionException e) {
      throw new IOException(e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    }
  }
}
