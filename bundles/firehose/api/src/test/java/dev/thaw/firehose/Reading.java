package dev.thaw.firehose;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;

/** The ways in which tests read a firehose. */
public final class Reading {
  /** Longer than any source takes to answer on a busy machine. */
  public static final Duration PATIENCE = Duration.ofSeconds(60);

  private Reading() {}

  /** The ids of the remaining rows, taken one by one. */
  public static List<Integer> drain(Firehose firehose) throws IOException {
    List<Integer> ids = new ArrayList<>();
    while (firehose.hasMore()) {
      Row row = firehose.nextRow();
      if (row != null) {
        ids.add(id(row));
      }
    }
    return ids;
  }

  /** The remaining batches. */
  public static List<Batch> batches(Firehose firehose) throws IOException {
    List<Batch> batches = new ArrayList<>();
    while (firehose.read(PATIENCE) instanceof Batch batch) {
      batches.add(batch);
    }
    return batches;
  }

  /** The next batch that has entries. */
  public static Batch nextFilled(Firehose firehose) throws IOException {
    while (firehose.read(PATIENCE) instanceof Batch batch) {
      if (!batch.entries().isEmpty()) {
        return batch;
      }
    }
    throw new AssertionError("No more entries came");
  }

  /** Why there are no more batches, where those before may only move the position on. */
  public static Read nextNothing(Firehose firehose, Duration limit) throws IOException {
    Read read = firehose.read(limit);
    return read instanceof Batch batch && batch.entries().isEmpty()
        ? nextNothing(firehose, limit)
        : read;
  }

  public static List<Integer> ids(List<Batch> batches) {
    return batches.stream().flatMap(batch -> batch.entries().stream()).map(Reading::id).toList();
  }

  public static int id(Entry entry) {
    if (entry instanceof Row row) {
      return Integer.parseInt(String.valueOf(row.get("id")));
    }
    throw new AssertionError("Not a row: " + entry);
  }

  static boolean close(Firehose firehose) {
    firehose.close();
    return true;
  }

  static <T> Future<T> inBackground(Callable<T> work) {
    FutureTask<T> task = new FutureTask<>(work);
    Thread.ofPlatform().daemon().start(task);
    return task;
  }
}
