package dev.thaw.changelog.tables;

import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.UUID;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What holds for a table in any catalog. */
@Timeout(60)
abstract class CatalogContract {
  private static final Schema SCHEMA = new Schema(required(1, "id", Types.LongType.get()));

  final Catalogs catalogs = new Catalogs();
  final TableIdentifier name =
      TableIdentifier.of("db", "t" + UUID.randomUUID().toString().substring(0, 8));
  @TempDir Path directory;

  /** The catalog as the table's writer has it. */
  abstract Catalog writer();

  /** The settings, but for the table, by which Thaw reaches the same catalog. */
  abstract Map<String, String> settings();

  final JdbcCatalog jdbcCatalog(String url) {
    JdbcCatalog catalog = new JdbcCatalog(_ -> new Storage(new ObjectStore(Map.of())), null, true);
    catalog.initialize("writer", Map.of("uri", url, "warehouse", directory.toString()));
    return catalog;
  }

  final OpenTable open(String... overrides) {
    Map<String, String> settings = new HashMap<>(settings());
    settings.put("table", name.toString());
    for (int i = 0; i < overrides.length; i += 2) {
      settings.put(overrides[i], overrides[i + 1]);
    }
    return new IcebergTables(catalogs).open(Settings.of(settings, directory));
  }

  final Table create() {
    Table table = writer().createTable(name, SCHEMA);
    append(table);
    return table;
  }

  static long append(Table table) {
    table
        .newFastAppend()
        .appendFile(
            DataFiles.builder(table.spec())
                .withPath(table.location() + "/data/" + UUID.randomUUID() + ".parquet")
                .withFileSizeInBytes(1)
                .withRecordCount(1)
                .build())
        .commit();
    return table.currentSnapshot().snapshotId();
  }

  @Test
  void commitsAreFollowedAndTheirFilesRead() throws InterruptedException {
    Table table = create();
    try (OpenTable open = open()) {
      assertThat(open.refresh()).isFalse();
      long second = append(table);
      assertThat(open.refresh()).isTrue();
      assertThat(open.metadata().snapshot(second).allManifests(open.io())).hasSize(2);
      assertThat(open.refresh()).isFalse();
    }
  }

  @Test
  void aTagIsCommittedAfterAnotherWritersCommit() throws InterruptedException {
    Table table = create();
    try (OpenTable open = open()) {
      long first = table.currentSnapshot().snapshotId();
      open.refresh();
      long second = append(table);
      open.table().manageSnapshots().createTag("pin", first).commit();
      table.refresh();
      assertThat(table.snapshot("pin").snapshotId()).isEqualTo(first);
      assertThat(table.currentSnapshot().snapshotId()).isEqualTo(second);
    }
  }

  @Test
  void aTableThatIsMissingDroppedOrRecreatedIsAnError() {
    create();
    assertThatThrownBy(() -> open("table", "db.absent")).hasMessageContaining("no table db.absent");
    try (OpenTable dropped = open();
        OpenTable recreated = open()) {
      writer().dropTable(name, false);
      assertThatThrownBy(dropped::refresh).hasMessageContaining("was dropped or renamed");
      create();
      assertThatThrownBy(recreated::refresh).hasMessageContaining("dropped and created again");
    }
  }
}
