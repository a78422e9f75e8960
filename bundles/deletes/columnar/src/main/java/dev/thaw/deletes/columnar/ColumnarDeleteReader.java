package dev.thaw.deletes.columnar;

import dev.thaw.deletes.RecordDeleteReader;
import dev.thaw.deletes.RowSource;
import dev.thaw.deletes.TableFiles;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.util.StructLikeSet;

/** Takes its position deletes from the table's bitmaps, which the columnar reader loads. */
final class ColumnarDeleteReader extends RecordDeleteReader {
  private final RowSource source;
  private final TableFiles table;
  private final DataFile file;

  ColumnarDeleteReader(
      RowSource source,
      TableFiles table,
      DataFile file,
      List<DeleteFile> deletes,
      Schema expected,
      PreloadedDeletes preloaded) {
    super(table, file, deletes, expected, preloaded);
    this.source = source;
    this.table = table;
    this.file = file;
  }

  @Override
  protected DeleteLoader newDeleteLoader() {
    DeleteLoader records = super.newDeleteLoader();
    return new DeleteLoader() {
      @Override
      public StructLikeSet loadEqualityDeletes(Iterable<DeleteFile> files, Schema key) {
        return records.loadEqualityDeletes(files, key);
      }

      @Override
      public PositionDeleteIndex loadPositionDeletes(
          Iterable<DeleteFile> files, CharSequence path) {
        List<DeleteFile> deletes = StreamSupport.stream(files.spliterator(), false).toList();
        PositionDeleteIndex index = Deletes.toPositionIndex(CloseableIterable.empty());
        table.positionDeletes().union(source, file, deletes).stream().forEach(index::delete);
        return index;
      }
    };
  }
}
