package dev.thaw.deletes;

import dev.thaw.deletes.DeleteReader.PreloadedDeletes;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.osgi.annotation.versioning.ConsumerType;
import org.roaringbitmap.RoaringBitmap;

/**
 * The service that finds deleted rows. Use the highest-ranked one that {@link #supports} the data
 * file and its delete files. Thread-safe.
 */
@ConsumerType
public interface DeleteReaderFactory extends RowSource {
  /** Whether it reads files of a format. Deletion vectors need no support. */
  boolean supports(FileFormat format);

  /** A filter for records that the caller decodes, in the reader's required schema. */
  DeleteReader<Record> newReader(
      TableFiles table,
      DataFile file,
      List<DeleteFile> deletes,
      Schema expected,
      PreloadedDeletes preloaded);

  /** The positions of a file's rows that {@code deletes}, which must apply to it, remove. */
  default RoaringBitmap deletedPositions(
      TableFiles table, DataFile file, List<DeleteFile> deletes) {
    RoaringBitmap deleted = table.positionDeletes().union(this, file, deletes);
    deleted.or(table.equalityDeletes().union(this, file, deletes));
    return deleted;
  }

  /** The rows at {@link #deletedPositions}; no others are decoded where the format allows. */
  default RowCursor deletedRows(
      TableFiles table, DataFile file, List<DeleteFile> deletes, Schema columns) {
    return rows(table, file, columns, deletedPositions(table, file, deletes));
  }
}
