package dev.thaw.shell.verify;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Tally;
import dev.thaw.shell.Tally.Place;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;

/**
 * Reads every row of a snapshot, several files at a time. Nothing is pushed down: the filter sees
 * each row.
 *
 * @param columns the columns of {@code schema} that count
 * @param budget the heap for equality keys and open row groups
 */
record FullScan(
    Table table, Schema schema, List<Types.NestedField> columns, Expression where, long budget) {
  private static final int BYTES_PER_KEY = 400;
  private static final int ROWS_PER_TURN = 256;

  /** Iceberg's readers hold a whole row group, which has up to this size by default. */
  private static final long ROW_GROUP_BYTES = 128 << 20;

  void count(Snapshot snapshot, Tally tally, Place place) throws InterruptedException {
    int threads =
        Math.clamp(budget / ROW_GROUP_BYTES, 1, Runtime.getRuntime().availableProcessors());
    long keyLimit = Math.max(1, budget / threads / BYTES_PER_KEY);
    try (ExecutorService pool =
            Executors.newFixedThreadPool(
                threads, Thread.ofPlatform().name("thaw-verify-", 1).factory());
        CloseableIterable<FileScanTask> tasks =
            table.newScan().useSnapshot(snapshot.snapshotId()).planFiles()) {
      try {
        List<Future<?>> files = new ArrayList<>();
        UuidDeletes uuidDeletes = UuidDeletes.of(table, snapshot);
        for (FileScanTask task : tasks) {
          FileScan file = new FileScan(table, task, uuidDeletes.complete(task), keyLimit);
          files.add(pool.submit(() -> count(file, tally, place)));
        }
        for (Future<?> file : files) {
          file.get();
        }
      } finally {
        pool.shutdownNow();
      }
    } catch (ExecutionException | IOException | RuntimeException e) {
      Throwable cause = e instanceof ExecutionException && e.getCause() != null ? e.getCause() : e;
      throw ThawException.because("Cannot scan snapshot " + snapshot.snapshotId(), cause);
    }
  }

  private boolean count(FileScan file, Tally tally, Place place) throws IOException {
    Evaluator filter = new Evaluator(schema.asStruct(), where);
    InternalRecordWrapper wrapper = new InternalRecordWrapper(schema.asStruct());
    List<String> rows = new ArrayList<>();
    file.read(
        schema,
        row -> {
          if (Thread.currentThread().isInterrupted()) {
            throw new InterruptedIOException();
          }
          if (filter.eval(wrapper.wrap(row))) {
            rows.add(RowText.of(row, columns));
          }
          if (rows.size() == ROWS_PER_TURN) {
            handOver(rows, tally, place);
          }
        });
    handOver(rows, tally, place);
    return true;
  }

  private static void handOver(List<String> rows, Tally tally, Place place) throws IOException {
    synchronized (tally) {
      for (String row : rows) {
        tally.add(row, place);
      }
    }
    rows.clear();
  }
}
