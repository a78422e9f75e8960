package dev.thaw.changelog.tables;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.changelog.OpenTable;
import dev.thaw.itest.servers.TestPostgres;
import dev.thaw.itest.tables.TestTable;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JdbcCatalogTest extends CatalogContract {
  private JdbcCatalog writer;

  @BeforeEach
  void connect() {
    writer = jdbcCatalog("jdbc:sqlite:" + directory.resolve("catalog.db"));
  }

  @AfterEach
  void disconnect() {
    writer.close();
  }

  @Override
  Catalog writer() {
    return writer;
  }

  @Override
  Map<String, String> settings() {
    return Map.of("catalog", "jdbc:sqlite:catalog.db");
  }

  @Test
  void aMistypedDatabaseIsNotCreated() {
    assertThatThrownBy(() -> open("catalog", "jdbc:sqlite:typo.db"))
        .hasMessageContaining("typo.db");
    assertThat(directory.resolve("typo.db")).doesNotExist();
  }

  @Test
  void aConfigurationNamesACatalog() {
    create();
    NamedCatalog named =
        new NamedCatalog(
            catalogs,
            Map.of("service.pid", "dev.thaw.catalog~prod", "uri", "jdbc:sqlite:catalog.db"));
    try (OpenTable open = open("catalog", "prod")) {
      assertThat(open.metadata().snapshots()).hasSize(1);
    }
    assertThatThrownBy(() -> open("catalog", "prd")).hasMessageContaining("Did you mean prod?");
    named.close();
    assertThatThrownBy(() -> open("catalog", "prod")).hasMessageContaining("is not an http");
  }

  @Test
  void aWarehouseFolderIsACatalog() {
    TestTable table = TestTable.create(directory.resolve("warehouse/db/orders")).insert(1);
    try (OpenTable open = open("catalog", "warehouse", "table", "db.orders")) {
      assertThat(open.metadata().currentSnapshot().snapshotId()).isEqualTo(table.snapshot());
    }
  }

  @Test
  void aFollowerOutlivesACrashOfPostgres() throws Exception {
    try (TestPostgres postgres = new TestPostgres()) {
      writer.close();
      writer = jdbcCatalog(postgres.url());
      Table table = create();
      try (OpenTable open = open("catalog", postgres.url() + "&password=hunter22")) {
        long second = append(table);
        postgres.stop();
        assertThatThrownBy(() -> open("catalog", postgres.url() + "&password=hunter22"))
            .hasMessageContaining("refused")
            .hasMessageNotContaining("hunter22");
        FutureTask<Boolean> refresh = new FutureTask<>(open::refresh);
        Thread.startVirtualThread(refresh);
        postgres.start();
        assertThat(refresh.get()).isTrue();
        assertThat(open.metadata().currentSnapshot().snapshotId()).isEqualTo(second);
      }
    }
  }
}
