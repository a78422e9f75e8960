package dev.thaw.itest.changelog;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.HasTableOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the format allows and Iceberg's Java writers never do. */
class OtherWritersTest {
  @TempDir Path folder;

  @Test
  void aDateThatBecameATimestampIsReadFilteredAndDeletedAsOne() throws IOException {
    Schema dates = new Schema(optional(1, "day", Types.DateType.get()));
    TestTable table = TestTable.at(folder).schema(dates).version(3).create();
    var first = table.row(LocalDate.of(2024, 5, 1));
    table.insert(List.of(first, table.row(LocalDate.of(2024, 5, 2))));
    table.commit(change -> change.deleteEqual(List.of("day"), List.of(first)));
    TableOperations operations = ((HasTableOperations) table.iceberg()).operations();
    Schema times = new Schema(optional(1, "day", Types.TimestampType.withoutZone()));
    TableMetadata before = operations.current();
    operations.commit(before, TableMetadata.buildFrom(before).setCurrentSchema(times, 1).build());

    for (Engine engine : Engine.ALL) {
      assertThat(Line.texts(engine.lines(table, "where=day > '1971-01-01'")))
          .containsExactly(
              "insert [2024-05-01T00:00]",
              "insert [2024-05-02T00:00]",
              "delete [2024-05-01T00:00]");
    }
  }

  @Test
  void metadataFilesThatAreNumberedByTimeAreOpenedAndFollowed() throws Exception {
    TestTable table = TestTable.create(folder.resolve("written")).insert(1).insert(2);
    Path metadata = Files.createDirectories(folder.resolve("published/metadata"));
    Path written = table.path().resolve("metadata");
    Files.copy(
        written.resolve("v1.metadata.json"),
        metadata.resolve("v1705521231728000000.metadata.json"));
    Files.copy(
        written.resolve("v2.metadata.json"),
        metadata.resolve("v1705521233209000000.metadata.json"));
    try (OpenTable open = Engine.TABLES.open(Settings.of(Map.of("table", "published"), folder))) {
      assertThat(open.metadata().snapshots()).hasSize(1);
      Files.copy(
          written.resolve("v3.metadata.json"),
          metadata.resolve("v1705521299000000000.metadata.json"));
      assertThat(open.refresh()).isTrue();
      assertThat(open.metadata().snapshots()).hasSize(2);
    }
  }
}
