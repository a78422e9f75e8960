package dev.thaw.runtime.flink.bridge;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.table.data.RowData;

/** A store that is open for one join. Thread-safe. */
public interface Joining extends AutoCloseable {
  /** The rows that have these values of {@link Join#on}. A failure is never a miss. */
  CompletableFuture<Collection<RowData>> get(RowData values);

  @Override
  void close();
}
