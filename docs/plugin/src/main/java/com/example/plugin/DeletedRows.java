package com.example.plugin;

import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.TableFiles;
import java.io.IOException;
import java.util.List;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.io.CloseableIterable;

/** Counts the rows that a table's delete files hide. */
final class DeletedRows {
  private DeletedRows() {}

  /** Gives each file to the first of the readers that supports its formats. */
  static long count(Table table, List<DeleteReaderFactory> bestFirst) throws IOException {
    long count = 0;
    try (TableFiles files = new TableFiles(table);
        CloseableIterable<FileScanTask> tasks = table.newScan().planFiles()) {
      for (FileScanTask task : tasks) {
        DeleteReaderFactory reader =
            bestFirst.stream().filter(r -> supports(r, task)).findFirst().orElseThrow();
        count += reader.deletedPositions(files, task.file(), task.deletes()).getLongCardinality();
      }
    }
    return count;
  }

  private static boolean supports(DeleteReaderFactory reader, FileScanTask task) {
    return reader.supports(task.file().format())
        && task.deletes().stream()
            .allMatch(d -> d.contentOffset() != null || reader.supports(d.format()));
  }
}
