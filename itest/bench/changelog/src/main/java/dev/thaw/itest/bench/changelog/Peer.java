package dev.thaw.itest.bench.changelog;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.beam.sdk.io.iceberg.cdc.CdcReadUtils;
import org.apache.beam.sdk.io.iceberg.cdc.DeleteReader;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.MetadataColumns;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericDeleteFilter;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.parquet.Parquet;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The peer: Beam's released DeleteReader on a correct plan, on all cores, with no pipeline around
 * it, no ordering and no output. It reads Parquet only.
 */
public final class Peer {
  private final Table table;
  private final Schema schema;

  Peer(Table table) {
    this.table = table;
    this.schema = TypeUtil.join(table.schema(), new Schema(MetadataColumns.ROW_POSITION));
  }

  /** Takes a table's folder and snapshot ids, and prints the counts of the changes among them. */
  public static void main(String[] args) throws IOException {
    List<Long> snapshots = Arrays.stream(args).skip(1).map(Long::valueOf).toList();
    System.out.println(new Peer(CopiedTable.open(Path.of(args[0]))).changes(snapshots));
  }

  /** The changes from each of the snapshots to the next. */
  Counts changes(List<Long> snapshots) throws IOException {
    long inserts = 0;
    long deletes = 0;
    for (int i = 1; i < snapshots.size(); i++) {
      for (int count : diff(snapshots.get(i - 1), snapshots.get(i)).values()) {
        inserts += Math.max(0, count);
        deletes += Math.max(0, -count);
      }
    }
    return new Counts(inserts, deletes);
  }

  private Map<List<Object>, Integer> diff(long parent, long child) throws IOException {
    Map<String, FileScanTask> before = plan(parent);
    Map<String, FileScanTask> after = plan(child);
    Set<String> paths = new TreeSet<>(before.keySet());
    paths.addAll(after.keySet());
    Map<List<Object>, Integer> changes = new ConcurrentHashMap<>();
    paths.parallelStream().forEach(path -> diff(before.get(path), after.get(path), changes));
    return changes;
  }

  private void diff(
      @Nullable FileScanTask was, @Nullable FileScanTask is, Map<List<Object>, Integer> changes) {
    if (was != null && is != null) {
      Set<String> old = was.deletes().stream().map(Peer::id).collect(Collectors.toSet());
      List<DeleteFile> fresh = is.deletes().stream().filter(d -> !old.contains(id(d))).toList();
      if (!fresh.isEmpty()) {
        var reader =
            new CdcReadUtils.GenericDeleteReader(
                table.io(),
                was.file().location(),
                table.schema(),
                schema,
                fresh,
                DeleteReader.PreloadedDeletes.empty());
        count(reader.read(liveRows(was)), -1, changes);
      }
    } else if (was != null) {
      count(liveRows(was), -1, changes);
    } else if (is != null) {
      count(liveRows(is), 1, changes);
    }
  }

  private CloseableIterable<Record> liveRows(FileScanTask task) {
    CloseableIterable<Record> rows =
        Parquet.read(table.io().newInputFile(task.file().location()))
            .project(schema)
            .createReaderFunc(file -> GenericParquetReaders.buildReader(schema, file))
            .build();
    return new GenericDeleteFilter(table.io(), task, table.schema(), schema).filter(rows);
  }

  private void count(CloseableIterable<Record> rows, int sign, Map<List<Object>, Integer> changes) {
    int width = table.schema().columns().size();
    try (rows) {
      for (Record row : rows) {
        Object[] values = new Object[width];
        for (int column = 0; column < width; column++) {
          values[column] = row.get(column);
        }
        changes.merge(Arrays.asList(values), sign, (a, b) -> a + b == 0 ? null : a + b);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private Map<String, FileScanTask> plan(long snapshot) throws IOException {
    Map<String, FileScanTask> tasks = new TreeMap<>();
    try (var planned = table.newScan().useSnapshot(snapshot).planFiles()) {
      planned.forEach(task -> tasks.put(task.file().location(), task));
    }
    return tasks;
  }

  private static String id(DeleteFile file) {
    return file.location() + "@" + file.contentOffset();
  }
}
