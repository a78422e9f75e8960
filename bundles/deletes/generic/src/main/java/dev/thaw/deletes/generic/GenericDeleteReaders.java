package dev.thaw.deletes.generic;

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
import org.osgi.service.component.annotations.Component;
import org.roaringbitmap.RoaringBitmap;

/** The plain reader of every format: Iceberg decodes each record, and it keeps the wanted ones. */
@Component
@Provided(name = "generic")
public final class GenericDeleteReaders implements DeleteReaderFactory {
  @Override
  public boolean supports(FileFormat format) {
    return format == FileFormat.PARQUET || format == FileFormat.ORC || format == FileFormat.AVRO;
  }

  @Override
  public DeleteReader<Record> newReader(
      TableFiles table,
      DataFile file,
      List<DeleteFile> deletes,
      Schema expected,
      PreloadedDeletes preloaded) {
    return new GenericDeleteReader(table, file, deletes, expected, preloaded);
  }

  @Override
  public RowCursor rows(
      TableFiles table, ContentFile<?> file, Schema columns, RoaringBitmap positions) {
    return new RecordCursor(table, file, columns, positions);
  }
}
