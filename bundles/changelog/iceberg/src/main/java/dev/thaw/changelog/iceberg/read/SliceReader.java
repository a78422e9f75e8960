package dev.thaw.changelog.iceberg.read;

import dev.thaw.changelog.iceberg.work.InOrder;
import dev.thaw.changelog.iceberg.work.Workers;
import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowSource;
import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.TableFiles;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.roaringbitmap.RoaringBitmap;

/** The second half of the read step: the rows of slices, packed for {@code columns}. */
public record SliceReader(TableFiles table, RowSource source, Schema columns, Workers workers) {
  /** Some rows of a slice. */
  public record Part(Slice slice, RowsAt rows) {}

  /** Reads slices one after another, a little ahead of the caller. */
  public InOrder<Part> stream(List<Slice> slices) {
    return workers.inOrder(slices.stream().map(this::job).iterator());
  }

  private InOrder.Job<Part> job(Slice slice) {
    return parts -> {
      try (RowCursor cursor = open(slice.file(), slice.positions())) {
        for (RowsAt rows; (rows = cursor.next()) != null; ) {
          parts.run(new Part(slice, rows));
        }
      }
    };
  }

  RowCursor open(DataFile file, RoaringBitmap positions) {
    return source.rows(table, file, columns, positions);
  }

  /** Positions, cut where they can be read by different threads. */
  List<RoaringBitmap> byRowGroup(DataFile file, RoaringBitmap positions) {
    if (TableFiles.isOneRowGroup(file)) {
      return List.of(positions);
    }
    return source.rowGroups(table, file, columns, Expressions.alwaysTrue()).stream()
        .map(group -> RoaringBitmap.and(group, positions))
        .filter(part -> !part.isEmpty())
        .toList();
  }
}
