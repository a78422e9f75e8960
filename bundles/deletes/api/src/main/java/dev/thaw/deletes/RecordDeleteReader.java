package dev.thaw.deletes;

import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.io.InputFile;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A reader of Iceberg's generic records that shares loaded delete files with its table's others.
 */
@ConsumerType
public class RecordDeleteReader extends DeleteReader<Record> {
  private final TableFiles table;
  private final InternalRecordWrapper internal;

  public RecordDeleteReader(
      TableFiles table,
      DataFile file,
      List<DeleteFile> deletes,
      Schema expected,
      PreloadedDeletes preloaded) {
    super(file.location(), deletes, keyColumns(table, deletes), expected, true, preloaded);
    this.table = table;
    this.internal = new InternalRecordWrapper(requiredSchema().asStruct());
  }

  private static Schema keyColumns(TableFiles table, List<DeleteFile> deletes) {
    return table.fields(
        deletes.stream()
            .filter(delete -> delete.content() == FileContent.EQUALITY_DELETES)
            .flatMap(delete -> delete.equalityFieldIds().stream())
            .distinct()
            .toList());
  }

  @Override
  protected StructLike asStructLike(Record record) {
    return internal.wrap(record);
  }

  @Override
  protected InputFile getInputFile(String location) {
    return table.io().newInputFile(location);
  }

  @Override
  protected InputFile loadInputFile(DeleteFile deleteFile) {
    return table.input(deleteFile);
  }

  @Override
  protected DeleteLoader newDeleteLoader() {
    return table.loads().loader(this::loadInputFile);
  }
}
