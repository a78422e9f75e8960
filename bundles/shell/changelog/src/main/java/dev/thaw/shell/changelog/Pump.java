package dev.thaw.shell.changelog;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Read;
import dev.thaw.format.BatchWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;

/** Moves batches from a firehose to a writer, and lets no row wait long in the writer's buffer. */
final class Pump {
  private static final Duration PAUSE = Duration.ofMillis(50);
  private static final Duration TICK = Duration.ofMillis(500);

  private Pump() {}

  /** Returns only when the stream has ended. The rows before a failure are written too. */
  @SuppressWarnings("try")
  static void run(Firehose firehose, BatchWriter writer, Progress progress) throws IOException {
    try (progress;
        Closeable _ = writer::flush) {
      boolean buffered = false;
      long flushed = System.nanoTime();
      for (Read read = firehose.read(TICK);
          read != Read.Nothing.ENDED;
          read = firehose.read(buffered ? PAUSE : TICK)) {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        if (read == Read.Nothing.CLOSED) {
          throw new ThawException("The stream was closed before its end.");
        }
        if (read instanceof Batch batch) {
          progress.add(batch);
          writer.write(batch);
          buffered = true;
        }
        if (read == Read.Nothing.IDLE || System.nanoTime() - flushed > TICK.toNanos()) {
          if (buffered) {
            writer.flush();
          }
          buffered = false;
          flushed = System.nanoTime();
          progress.show(firehose);
        }
      }
      progress.ended();
    }
  }
}
