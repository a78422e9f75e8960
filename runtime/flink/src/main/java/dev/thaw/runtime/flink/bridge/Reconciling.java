package dev.thaw.runtime.flink.bridge;

import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;

/** The reconcile step, for the rows of one lane. One thread uses it. */
public interface Reconciling {
  /** The rows of one window, in memory or spilled. */
  interface Held extends AutoCloseable {
    void add(Rows rows);

    /** Emits the changes, commit after commit. */
    void release(Consumer<RowData> out) throws InterruptedException;

    @Override
    void close();
  }

  Held hold();

  /** Emits rows as they are. */
  void pass(Rows rows, Consumer<RowData> out);
}
