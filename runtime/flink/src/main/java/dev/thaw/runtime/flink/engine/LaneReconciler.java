package dev.thaw.runtime.flink.engine;

import dev.thaw.changelog.iceberg.reconcile.Reconciler;
import dev.thaw.changelog.iceberg.reconcile.RowKey;
import dev.thaw.changelog.iceberg.reconcile.Spills;
import dev.thaw.deletes.MemoryBudget;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.firehose.Op;
import dev.thaw.runtime.flink.bridge.Reconciling;
import dev.thaw.runtime.flink.bridge.Rows;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;
import org.apache.flink.types.RowKind;

/** Runs the reconcile step on the rows of one lane. */
record LaneReconciler(RowKey key, RowDecoder decoder, MemoryBudget budget) implements Reconciling {
  @Override
  public void pass(Rows rows, Consumer<RowData> out) {
    RowKind kind = rows.adds() ? RowKind.INSERT : RowKind.DELETE;
    for (int row = 0; row < rows.size(); row++) {
      out.accept(decoder.decode(kind, rows.data(), rows.offsets()[row]));
    }
  }

  @Override
  public Held hold() {
    Spills spills = new Spills(budget);
    Map<Integer, Reconciler> commits = new TreeMap<>();
    return new Held() {
      @Override
      public void add(Rows rows) {
        commits
            .computeIfAbsent(rows.commit(), _ -> new Reconciler(key, spills))
            .add(rows.adds(), new PackedRows(rows.data(), rows.offsets(), rows.size()));
      }

      @Override
      public void release(Consumer<RowData> out) throws InterruptedException {
        for (Reconciler commit : commits.values()) {
          commit.emit((op, data, start, _) -> out.accept(decoder.decode(kind(op), data, start)));
        }
      }

      @Override
      public void close() {
        spills.close();
      }
    };
  }

  private static RowKind kind(Op op) {
    return switch (op) {
      case INSERT -> RowKind.INSERT;
      case DELETE -> RowKind.DELETE;
      case UPDATE_BEFORE -> RowKind.UPDATE_BEFORE;
      case UPDATE_AFTER -> RowKind.UPDATE_AFTER;
    };
  }
}
