package dev.thaw.itest.bench.changelog;

import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.Table;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * A table on disk.
 *
 * @param snapshots that of the first load, then that of each commit
 */
record BenchTable(Shape shape, Path folder, List<Long> snapshots) {
  /** The table of this shape under {@code data}, which is made unless it is there and complete. */
  static BenchTable of(Shape shape, Path data) throws IOException {
    Path folder = data.resolve(shape.name()).toAbsolutePath();
    Path receipt = folder.resolve("shape.txt");
    if (!Files.exists(receipt) || !Files.readString(receipt).equals(shape.toString())) {
      List<DataFile> load = shape.commits() == 0 ? List.of() : of(shape.firstLoad(), data).files();
      System.err.println("Making " + folder);
      delete(folder);
      TestTable table =
          TestTable.at(folder)
              .schema(shape.columns().schema())
              .version(shape.style() == Shape.Style.VECTOR ? 3 : 2)
              .create();
      new History(shape, table).write(load);
      Files.writeString(receipt, shape.toString());
    }
    Table table = CopiedTable.open(folder);
    return new BenchTable(shape, folder, SnapshotUtil.currentAncestorIds(table).reversed());
  }

  /** The snapshots of the last commits, led by the one before them. */
  List<Long> last(int commits) {
    return snapshots.subList(snapshots.size() - 1 - commits, snapshots.size());
  }

  /** The live data files, in the order of their rows. */
  List<DataFile> files() throws IOException {
    try (var tasks = CopiedTable.open(folder).newScan().includeColumnStats().planFiles()) {
      return StreamSupport.stream(tasks.spliterator(), false)
          .map(task -> task.file().copy())
          .sorted(Comparator.comparing(DataFile::location))
          .toList();
    }
  }

  static void delete(Path folder) throws IOException {
    if (Files.exists(folder)) {
      try (Stream<Path> paths = Files.walk(folder)) {
        for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(path);
        }
      }
    }
  }
}
