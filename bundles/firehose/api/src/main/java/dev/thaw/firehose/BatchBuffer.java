package dev.thaw.firehose;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Batches between a supply and its reader, bounded in bytes, and how the supply stopped. */
final class BatchBuffer {
  private static final long LEAST_BATCH_BYTES = 512;

  private final long capacity;
  private final Queue<Batch> batches = new ArrayDeque<>();
  private long bytes;
  private Read.Nothing state = Read.Nothing.IDLE;
  private @Nullable Throwable failure;

  BatchBuffer(long capacity) {
    this.capacity = capacity;
  }

  synchronized void put(Batch batch) throws InterruptedException {
    while (state == Read.Nothing.IDLE && bytes >= capacity) {
      wait();
    }
    if (state != Read.Nothing.IDLE) {
      throw new InterruptedException("The firehose is closed");
    }
    batches.add(batch);
    bytes += weight(batch);
    notifyAll();
  }

  /** Ends the supply. The first reason given stands. */
  synchronized void stop(Read.Nothing reason, @Nullable Throwable cause) {
    if (state == Read.Nothing.IDLE) {
      state = reason;
      failure = cause;
      notifyAll();
    }
  }

  synchronized Read take(long nanos) throws InterruptedException {
    long start = System.nanoTime();
    for (long left = nanos; batches.isEmpty() && state == Read.Nothing.IDLE && left > 0; ) {
      TimeUnit.NANOSECONDS.timedWait(this, left);
      left = nanos - (System.nanoTime() - start);
    }
    Batch batch = batches.poll();
    if (batch == null) {
      return state;
    }
    bytes -= weight(batch);
    notifyAll();
    return batch;
  }

  synchronized @Nullable Throwable failure() {
    return failure;
  }

  private static long weight(Batch batch) {
    return Math.max(LEAST_BATCH_BYTES, batch.bytes());
  }
}
