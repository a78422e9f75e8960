package dev.thaw.deletes;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that rows and keys may take, and the folder for what does not fit. Thread-safe. */
public final class MemoryBudget {
  private final long limit;
  private final Path folder;
  private final AtomicLong used = new AtomicLong();

  public MemoryBudget(long limit, Path folder) {
    this.limit = limit;
    this.folder = folder;
  }

  /** A budget that spills to the system's temporary folder. */
  public MemoryBudget(long limit) {
    this(limit, Path.of(System.getProperty("java.io.tmpdir")));
  }

  /** A quarter of the heap. */
  public static MemoryBudget ofHeap() {
    return new MemoryBudget(Runtime.getRuntime().maxMemory() / 4);
  }

  public long limit() {
    return limit;
  }

  /** Takes bytes whether they fit or not. */
  public void take(long bytes) {
    used.addAndGet(bytes);
  }

  public boolean isExceeded() {
    return used.get() > limit;
  }

  /** Takes bytes for a long time, if that leaves half of the budget for rows in passing. */
  public boolean tryKeep(long bytes) {
    if (used.addAndGet(bytes) <= limit / 2) {
      return true;
    }
    release(bytes);
    return false;
  }

  public void release(long bytes) {
    used.addAndGet(-bytes);
  }

  /** Where spill files go. */
  public Path folder() {
    return folder;
  }

  /**
   * A file that only its owner can read. On Unix it has no name once it is open, so not even a
   * crash leaves it behind.
   */
  public FileChannel openSpillFile() throws IOException {
    return FileChannel.open(
        Files.createTempFile(folder, "thaw-", ".spill"),
        StandardOpenOption.READ,
        StandardOpenOption.WRITE,
        StandardOpenOption.DELETE_ON_CLOSE);
  }
}
