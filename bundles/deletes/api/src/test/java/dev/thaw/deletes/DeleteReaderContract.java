package dev.thaw.deletes;

import static dev.thaw.itest.tables.TestTable.keys;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.ThawException;
import dev.thaw.deletes.DeleteReader.PreloadedDeletes;
import dev.thaw.deletes.rows.RowLayout;
import dev.thaw.itest.tables.Partition;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

/** What every provider of delete readers does. Each way of asking must give the same rows. */
public abstract class DeleteReaderContract {
  private static final Schema COLUMNS =
      new Schema(
          Types.NestedField.required(1, "id", Types.IntegerType.get()),
          Types.NestedField.optional(2, "name", Types.StringType.get()));

  @TempDir Path folder;

  protected abstract DeleteReaderFactory factory();

  protected abstract FileFormat format();

  private TestTable table(int version) {
    return TestTable.at(folder).schema(COLUMNS).format(format()).version(version).create();
  }

  @Test
  void noDeletesGiveNoRows() throws IOException {
    assertDeleted(table(2).insert(1, 2, 3));
  }

  @Test
  void positionDeletesGiveTheirRows() throws IOException {
    assertDeleted(table(2).insert(keys(1, 9)).deleteByPosition(2).deleteByPosition(7, 9), 2, 7, 9);
  }

  @Test
  void vectorGivesItsRows() throws IOException {
    assertDeleted(table(3).insert(keys(1, 9)).deleteByPosition(2).deleteByPosition(5), 2, 5);
  }

  @Test
  void equalityDeletesGiveTheirRows() throws IOException {
    assertDeleted(table(2).insert(keys(1, 9)).deleteByKey(3, 42).deleteByKey(1), 1, 3);
  }

  @Test
  void rowThatBothKindsHitComesOnce() throws IOException {
    assertDeleted(table(2).insert(keys(1, 9)).deleteByPosition(2, 4).deleteByKey(4, 6), 2, 4, 6);
  }

  @Test
  void keyThatWasWidenedStillApplies() throws IOException {
    TestTable table = table(2).insert(keys(1, 9)).deleteByKey(3);
    table.alter(schema -> schema.updateColumn("id", Types.LongType.get())).deleteByKey(8);
    assertDeleted(table, 3, 8);
  }

  @Test
  void deleteFileIsLoadedOnceForAllItsDataFiles() throws IOException {
    TestTable table = table(2).insert(1, 2).insert(3, 4).deleteByKey(2, 4);
    SortedMap<String, long[]> firstRows = new TreeMap<>();
    table.dataFiles().forEach(file -> firstRows.put(file.location(), new long[] {0}));
    List<DeleteFile> deletes =
        List.of(
            table.deleteFiles().getFirst(),
            table.writer().positionDeletes(Partition.NONE, firstRows));
    try (TableFiles files = new TableFiles(table.iceberg())) {
      DataFile first = table.dataFiles().getFirst();
      DataFile second = table.dataFiles().getLast();
      assertThat(factory().deletedPositions(files, first, deletes).toArray()).containsExactly(0, 1);
      assertThat(filtered(files, first, deletes, COLUMNS)).containsExactly(1L, 2L);
      for (DeleteFile delete : deletes) {
        Files.delete(Path.of(delete.location()));
      }
      assertThat(factory().deletedPositions(files, second, deletes).toArray())
          .containsExactly(0, 1);
      assertThat(filtered(files, second, deletes, COLUMNS)).containsExactly(3L, 4L);
    }
  }

  @Test
  void keysPastTheBudgetStillMatch() {
    TestTable table = table(2).insert(keys(1, 6000)).deleteByKey(keys(1001, 5000));
    try (TableFiles files = new TableFiles(table.iceberg(), new MemoryBudget(1024, folder))) {
      assertThat(
              factory().deletedPositions(files, table.dataFiles().getFirst(), table.deleteFiles()))
          .isEqualTo(RoaringBitmap.bitmapOfRange(1000, 5000));
    }
  }

  @Test
  void missingFileIsNamed() throws IOException {
    TestTable table = table(2).insert(1, 2).deleteByPosition(1);
    DataFile file = table.dataFiles().getFirst();
    Files.delete(Path.of(file.location()));
    try (TableFiles files = new TableFiles(table.iceberg())) {
      assertThatThrownBy(() -> picked(files, file, table.deleteFiles(), COLUMNS))
          .isInstanceOf(ThawException.class)
          .hasMessageContaining("data file " + file.location());
    }
  }

  /** The table has one data file, in which the row with id {@code n} is at {@code n - 1}. */
  private void assertDeleted(TestTable table, long... ids) throws IOException {
    List<Long> expected = Arrays.stream(ids).boxed().toList();
    Schema schema = table.iceberg().schema();
    try (TableFiles files = new TableFiles(table.iceberg());
        CloseableIterable<FileScanTask> tasks = table.iceberg().newScan().planFiles()) {
      FileScanTask task = tasks.iterator().next();
      assertThat(filtered(files, task.file(), task.deletes(), schema)).isEqualTo(expected);
      assertThat(picked(files, task.file(), task.deletes(), schema)).isEqualTo(expected);
      assertThat(factory().deletedPositions(files, task.file(), task.deletes()).stream())
          .map(position -> position + 1L)
          .isEqualTo(expected);
    }
  }

  private List<Long> filtered(
      TableFiles files, DataFile file, List<DeleteFile> deletes, Schema schema) throws IOException {
    DeleteReader<Record> reader =
        factory().newReader(files, file, deletes, schema, PreloadedDeletes.empty());
    CloseableIterable<Record> records =
        FormatModelRegistry.readBuilder(file.format(), Record.class, files.input(file))
            .project(reader.requiredSchema())
            .build();
    List<Long> ids = new ArrayList<>();
    try (CloseableIterable<Record> deleted = reader.read(records)) {
      deleted.forEach(record -> ids.add(((Number) record.get(0)).longValue()));
    }
    return ids;
  }

  private List<Long> picked(
      TableFiles files, DataFile file, List<DeleteFile> deletes, Schema schema) {
    RowLayout layout = new RowLayout(schema);
    List<Long> ids = new ArrayList<>();
    try (RowCursor cursor = factory().deletedRows(files, file, deletes, schema)) {
      for (RowsAt batch; (batch = cursor.next()) != null; ) {
        for (int row = 0; row < batch.size(); row++) {
          Object[] values = layout.values(batch.rows().data(), batch.rows().start(row));
          ids.add(((Number) values[0]).longValue());
        }
      }
    }
    return ids;
  }
}
