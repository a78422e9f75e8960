package dev.thaw.deletes.generic;

import dev.thaw.deletes.RecordDeleteReader;
import dev.thaw.deletes.TableFiles;
import java.util.List;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;

/** Loads delete files of any format with Iceberg's own loader. */
final class GenericDeleteReader extends RecordDeleteReader {
  GenericDeleteReader(
      TableFiles table,
      DataFile file,
      List<DeleteFile> deletes,
      Schema expected,
      PreloadedDeletes preloaded) {
    super(table, file, deletes, expected, preloaded);
  }
}
