package dev.thaw.deletes;

import java.util.List;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.osgi.annotation.versioning.ConsumerType;
import org.roaringbitmap.RoaringBitmap;

/** Reads the rows of data files and delete files by position. Thread-safe. */
@ConsumerType
public interface RowSource {
  /**
   * The rows at exactly these positions, in order, packed as {@link
   * dev.thaw.deletes.rows.RowLayout} says for {@code columns}. Name mappings, identity partition
   * values and initial defaults are applied. The caller closes the cursor, and until then leaves
   * the bitmap as it is.
   */
  RowCursor rows(TableFiles table, ContentFile<?> file, Schema columns, RoaringBitmap positions);

  /**
   * The positions of each part of a file that can be read on its own, less the parts whose
   * statistics rule out {@code filter}, an unbound expression on {@code columns}.
   */
  default List<RoaringBitmap> rowGroups(
      TableFiles table, ContentFile<?> file, Schema columns, Expression filter) {
    return List.of(TableFiles.allRows(file));
  }
}
