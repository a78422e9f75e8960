package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;
import dev.thaw.firehose.Op;
import java.util.List;

/** A commit that only adds rows or only removes them. They come out by file, then by position. */
public final class FileOrder implements Collector {
  /** Two cells of an int. */
  private static final int LEAD = 10;

  private final Op op;
  private final Sorter rows;

  public FileOrder(Op op, Spills spills) {
    this.op = op;
    this.rows = spills.newSorter();
  }

  /** Takes rows of the commit's {@code file}-th file. */
  public void add(int file, RowsAt batch) {
    PackedRows packed = batch.rows();
    RowBuilder led = new RowBuilder();
    for (int row = 0; row < packed.size(); row++) {
      led.putInt(file);
      led.putInt(batch.positions()[row]);
      led.putPacked(packed.data(), packed.start(row), packed.end(row));
      led.endRow();
    }
    rows.add(led.build());
  }

  @Override
  public List<Runnable> sorts() {
    return List.of(rows::sort);
  }

  @Override
  public void emit(ChangeSink sink) throws InterruptedException {
    for (RowStream row = rows.stream(); row.next(); ) {
      sink.add(op, row.data, row.start + LEAD, row.end);
    }
    rows.free();
  }
}
