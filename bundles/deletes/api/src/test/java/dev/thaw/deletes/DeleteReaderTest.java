package dev.thaw.deletes;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.deletes.DeleteReader.PreloadedDeletes;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Files;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.Deletes;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.StructLikeSet;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The hooks of the abstract class, as an engine with records of its own uses them. */
class DeleteReaderTest {
  private static final Schema TABLE =
      new Schema(
          optional(1, "id", Types.LongType.get()), optional(2, "name", Types.StringType.get()));
  private static final Schema NAME = TABLE.select("name");

  private final List<String> opened = new CopyOnWriteArrayList<>();
  private final AtomicInteger loaders = new AtomicInteger();
  private TestTable table;

  /** An engine whose records are their ids; the row with id {@code n} is at {@code n - 1}. */
  private class Ids extends DeleteReader<Long> {
    Ids(List<DeleteFile> deletes, boolean needPosition, PreloadedDeletes preloaded) {
      super(table.dataFiles().getFirst().location(), deletes, TABLE, NAME, needPosition, preloaded);
    }

    @Override
    protected StructLike asStructLike(Long id) {
      Record record = GenericRecord.create(requiredSchema());
      Map.of("id", id, "_pos", id - 1).entrySet().stream()
          .filter(field -> requiredSchema().findField(field.getKey()) != null)
          .forEach(field -> record.setField(field.getKey(), field.getValue()));
      return record;
    }

    @Override
    protected InputFile getInputFile(String location) {
      opened.add(location);
      return Files.localInput(location);
    }

    @Override
    protected DeleteLoader newDeleteLoader() {
      loaders.incrementAndGet();
      return super.newDeleteLoader();
    }
  }

  @BeforeEach
  void deleteTwoByPositionAndFourByKey(@TempDir Path folder) {
    table = TestTable.at(folder).schema(TABLE).create().insert(1, 2, 3, 4);
    table.deleteByPosition(2).deleteByKey(4);
  }

  private static List<Long> read(DeleteReader<Long> reader) {
    List<Long> ids = new ArrayList<>();
    reader.read(CloseableIterable.withNoopClose(List.of(1L, 2L, 3L, 4L))).forEach(ids::add);
    return ids;
  }

  @Test
  void requiredSchemaAddsWhatTheDeletesNeed() {
    assertThat(
            new Ids(table.deleteFiles(), true, PreloadedDeletes.empty()).requiredSchema().columns())
        .extracting(Types.NestedField::name)
        .containsExactly("name", "id", "_pos");
    assertThat(new Ids(List.of(), true, PreloadedDeletes.empty()).requiredSchema().columns())
        .isEqualTo(NAME.columns());
  }

  @Test
  void filesAreOpenedThroughTheHooksAndOnlyOnce() {
    Ids reader = new Ids(table.deleteFiles(), true, PreloadedDeletes.empty());
    assertThat(loaders).hasValue(0);
    assertThat(read(reader)).containsExactly(2L, 4L).isEqualTo(read(reader));
    assertThat(loaders).hasValue(1);
    assertThat(opened).isEqualTo(table.deleteFiles().stream().map(DeleteFile::location).toList());
  }

  @Test
  void engineThatCountsPositionsNeedsNoColumnForThem() {
    Ids counting =
        new Ids(table.deleteFiles(), false, PreloadedDeletes.empty()) {
          @Override
          protected long pos(Long id) {
            return id - 1;
          }
        };
    assertThat(counting.requiredSchema().findField("_pos")).isNull();
    assertThat(read(counting)).containsExactly(2L, 4L);
    assertThatThrownBy(() -> read(new Ids(table.deleteFiles(), false, PreloadedDeletes.empty())))
        .hasMessageContaining("no _pos column");
  }

  @Test
  void preloadedDeletesStandInForTheirFiles() {
    StructLikeSet keys = StructLikeSet.create(TABLE.select("id").asStruct());
    keys.add(GenericRecord.create(TABLE.select("id")).copy("id", 3L));
    PreloadedDeletes preloaded =
        PreloadedDeletes.of(
            Deletes.toPositionIndex(CloseableIterable.withNoopClose(0L)), Map.of(Set.of(1), keys));
    assertThat(read(new Ids(table.deleteFiles(), true, preloaded))).containsExactly(1L, 3L);
    assertThat(opened).isEmpty();
  }

  @Test
  void deletedRowPositionsAreThoseOfPositionDeletesAlone() {
    List<Long> positions = new ArrayList<>();
    new Ids(table.deleteFiles(), true, PreloadedDeletes.empty())
        .deletedRowPositions()
        .forEach(positions::add);
    assertThat(positions).containsExactly(1L);
    List<DeleteFile> byKey = List.of(table.deleteFiles().getLast());
    assertThat(new Ids(byKey, true, PreloadedDeletes.empty()).deletedRowPositions()).isNull();
  }

  @Test
  void recordsAreReadInOnePassAndClosed() throws IOException {
    AtomicInteger seen = new AtomicInteger();
    AtomicInteger closed = new AtomicInteger();
    CloseableIterable<Long> records =
        CloseableIterable.combine(
            () -> List.of(1L, 2L, 3L, 4L).stream().peek(_ -> seen.incrementAndGet()).iterator(),
            closed::incrementAndGet);
    List<Long> ids = new ArrayList<>();
    try (var deleted = new Ids(table.deleteFiles(), true, PreloadedDeletes.empty()).read(records)) {
      deleted.forEach(ids::add);
    }
    assertThat(ids).containsExactly(2L, 4L);
    assertThat(seen).hasValue(4);
    assertThat(closed).hasValue(1);
  }
}
