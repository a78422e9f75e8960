package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.firehose.Op;
import java.util.Arrays;
import java.util.List;

/**
 * The reconcile step for one commit. One sort does it all: equal rows meet and cancel, the two rows
 * of a key meet and pair, and the order depends on the rows alone.
 */
public final class Reconciler implements Collector, SignedRows {
  private final RowKey key;
  private final Sorter removed;
  private final Sorter added;

  public Reconciler(RowKey key, Spills spills) {
    this.key = key;
    this.removed = spills.newSorter();
    this.added = spills.newSorter();
  }

  @Override
  public void add(boolean adds, PackedRows rows) {
    (adds ? added : removed).add(key.lead(rows));
  }

  @Override
  public List<Runnable> sorts() {
    return List.of(removed::sort, added::sort);
  }

  @Override
  public void emit(ChangeSink sink) throws InterruptedException {
    Side deletes = new Side(new Surplus(removed.stream(), added.stream()), Op.DELETE, sink);
    Side inserts = new Side(new Surplus(added.stream(), removed.stream()), Op.INSERT, sink);
    while (deletes.hasRow || inserts.hasRow) {
      int order = !inserts.hasRow ? -1 : !deletes.hasRow ? 1 : deletes.compareKey(inserts);
      if (order < 0 || (order == 0 && key.isNone())) {
        deletes.emit();
      } else if (order > 0) {
        inserts.emit();
      } else {
        emitKey(deletes, inserts, sink);
      }
    }
    removed.free();
    added.free();
  }

  /** One delete and one insert of a key are an update; a key that repeats stays as it is. */
  private static void emitKey(Side deletes, Side inserts, ChangeSink sink)
      throws InterruptedException {
    Led before = deletes.take();
    Led after = inserts.take();
    boolean update = !deletes.isAt(before) && !inserts.isAt(before);
    sink.add(update ? Op.UPDATE_BEFORE : Op.DELETE, before.data, before.keyEnd, before.end);
    while (deletes.isAt(before)) {
      deletes.emit();
    }
    sink.add(update ? Op.UPDATE_AFTER : Op.INSERT, after.data, after.keyEnd, after.end);
    while (inserts.isAt(before)) {
      inserts.emit();
    }
  }

  /** A row that is led by its key. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Led(byte[] data, int start, int keyEnd, int end) {}

  /** The deletes or the inserts that did not cancel, at the next one. */
  private final class Side {
    private final RowStream rows;
    private final Op op;
    private final ChangeSink sink;
    private int keyEnd;
    boolean hasRow;

    Side(RowStream rows, Op op, ChangeSink sink) {
      this.rows = rows;
      this.op = op;
      this.sink = sink;
      advance();
    }

    int compareKey(Side other) {
      return Arrays.compareUnsigned(
          rows.data, rows.start, keyEnd, other.rows.data, other.rows.start, other.keyEnd);
    }

    boolean isAt(Led row) {
      return hasRow
          && Arrays.equals(rows.data, rows.start, keyEnd, row.data, row.start, row.keyEnd);
    }

    Led take() {
      Led row = new Led(rows.data, rows.start, keyEnd, rows.end);
      advance();
      return row;
    }

    void emit() throws InterruptedException {
      sink.add(op, rows.data, keyEnd, rows.end);
      advance();
    }

    private void advance() {
      hasRow = rows.next();
      keyEnd = hasRow ? key.end(rows.data, rows.start) : 0;
    }
  }
}
