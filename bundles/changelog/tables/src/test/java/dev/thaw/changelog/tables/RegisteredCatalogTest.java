package dev.thaw.changelog.tables;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.changelog.OpenTable;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.Namespace;
import org.apache.iceberg.inmemory.InMemoryCatalog;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RegisteredCatalogTest extends CatalogContract {
  private final InMemoryCatalog catalog = new InMemoryCatalog();

  @BeforeEach
  void register() {
    catalog.initialize("memory", Map.of());
    catalog.createNamespace(Namespace.of("db"));
    catalogs.bindCatalog(catalog, Map.of());
  }

  @Override
  Catalog writer() {
    return catalog;
  }

  @Override
  Map<String, String> settings() {
    return Map.of("catalog", "memory");
  }

  @Test
  void aFollowerWaitsWhileTheServiceIsAway() throws Exception {
    create();
    try (OpenTable open = open()) {
      catalogs.unbindCatalog(catalog);
      FutureTask<Boolean> refresh = new FutureTask<>(open::refresh);
      Thread.startVirtualThread(refresh);
      append(catalog.loadTable(name));
      catalogs.bindCatalog(catalog, Map.of());
      assertThat(refresh.get()).isTrue();
    }
  }
}
