package dev.thaw.changelog.tables;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Map;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.jspecify.annotations.Nullable;

/** AWS Glue. The SDK's own providers renew the credentials for it and for S3. */
final class GlueLink implements CatalogLink {
  private final Map<String, String> properties;
  private @Nullable Catalog catalog;

  GlueLink(Map<String, String> properties) {
    this.properties = ObjectStore.withDefaults(properties);
  }

  @Override
  public Table load(TableIdentifier table) {
    if (catalog == null) {
      catalog = CatalogUtil.loadCatalog(CatalogUtil.ICEBERG_CATALOG_GLUE, "glue", properties, null);
    }
    return catalog.loadTable(table);
  }

  @Override
  public void close() {
    try {
      if (catalog instanceof Closeable open) {
        open.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
