package dev.thaw.deletes.columnar;

import dev.thaw.deletes.DeleteReader;
import dev.thaw.deletes.DeleteReader.PreloadedDeletes;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.TableFiles;
import dev.thaw.swap.Provided;
import java.util.List;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.osgi.service.component.annotations.Component;
import org.roaringbitmap.RoaringBitmap;

/** The fast reader of Parquet: it skips the row groups, pages and values that nobody asked for. */
@Component
@Provided(name = "columnar", ranking = 10)
public final class ColumnarDeleteReaders implements DeleteReaderFactory {
  private final Footers footers = new Footers();

  @Override
  public boolean supports(FileFormat format) {
    return format == FileFormat.PARQUET;
  }

  @Override
  public DeleteReader<Record> newReader(
      TableFiles table,
      DataFile file,
      List<DeleteFile> deletes,
      Schema expected,
      PreloadedDeletes preloaded) {
    return new ColumnarDeleteReader(this, table, file, deletes, expected, preloaded);
  }

  @Override
  public RowCursor rows(
      TableFiles table, ContentFile<?> file, Schema columns, RoaringBitmap positions) {
    return new ParquetCursor(table, file, footers.of(table, file), columns, positions);
  }

  @Override
  public List<RoaringBitmap> rowGroups(
      TableFiles table, ContentFile<?> file, Schema columns, Expression filter) {
    return footers.of(table, file).rowGroups(columns, filter);
  }
}
