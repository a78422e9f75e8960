package dev.thaw.changelog.tables;

import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ServiceUnavailableException;

/** A catalog that another bundle provides. Each load leases it, so it can be swapped. */
record ServiceLink(Providers<Catalog> catalogs, String name) implements CatalogLink {
  @Override
  public Table load(TableIdentifier table) {
    try (Lease<Catalog> lease =
        catalogs
            .tryLease(Providers.named(name))
            .orElseThrow(() -> new ServiceUnavailableException("No catalog is named %s", name))) {
      lease.get().invalidateTable(table);
      Table loaded = lease.get().loadTable(table);
      lease.completed();
      return loaded;
    }
  }

  @Override
  public boolean canRefresh() {
    return false;
  }

  @Override
  public void close() {}
}
