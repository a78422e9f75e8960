package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.util.Objects;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchNamespaceException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;

/** A table in a catalog. After any failure it is loaded anew, which also shows a new UUID. */
final class CatalogSource implements TableSource, TableOperations {
  private final TableIdentifier name;
  private final CatalogLink link;
  private final Secrets secrets;
  private volatile TableOperations loaded;
  private volatile TableMetadata current;
  private boolean failed;

  private CatalogSource(TableIdentifier name, CatalogLink link, Secrets secrets) {
    this.name = name;
    this.link = link;
    this.secrets = secrets;
    loaded = load();
    current = loaded.current();
    MetadataReader.requireFormat(current.formatVersion(), name.toString());
  }

  /** Takes over the link. {@code catalog} is what to call it in messages. */
  static CatalogSource open(String table, String catalog, CatalogLink link, Secrets secrets) {
    try {
      return new CatalogSource(TableIdentifier.parse(table), link, secrets);
    } catch (RuntimeException e) {
      link.close();
      if (e instanceof NoSuchTableException || e instanceof NoSuchNamespaceException) {
        throw new ThawException("The catalog %s has no table %s.".formatted(catalog, table));
      }
      throw secrets.failure("Cannot open %s in the catalog %s".formatted(table, catalog), e);
    }
  }

  private TableOperations load() {
    if (link.load(name) instanceof BaseTable table) {
      return table.operations();
    }
    throw new ThawException(name + " describes a table, and has no changes of its own.");
  }

  @Override
  public TableOperations operations() {
    return this;
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public synchronized TableMetadata refresh() {
    boolean reload = failed || !link.canRefresh();
    failed = true;
    TableOperations table = reload ? load() : loaded;
    TableMetadata next = reload ? table.current() : table.refresh();
    FollowedTable.requireSameTable(name.toString(), current, next);
    MetadataReader.requireFormat(next.formatVersion(), name.toString());
    failed = false;
    loaded = table;
    if (!isCurrent(next)) {
      current = next;
    }
    return current;
  }

  private boolean isCurrent(TableMetadata state) {
    return Objects.equals(state.metadataFileLocation(), current.metadataFileLocation())
        && state.lastUpdatedMillis() == current.lastUpdatedMillis();
  }

  @Override
  public synchronized void commit(TableMetadata base, TableMetadata metadata) {
    // A catalog knows its own copy of a state by identity.
    TableMetadata own = loaded.current();
    loaded.commit(isCurrent(base) && isCurrent(own) ? own : base, metadata);
    refresh();
  }

  @Override
  public FileIO io() {
    return link.io(loaded);
  }

  @Override
  public String metadataFileLocation(String file) {
    return loaded.metadataFileLocation(file);
  }

  @Override
  public LocationProvider locationProvider() {
    return loaded.locationProvider();
  }

  @Override
  public String explain(Throwable failure) {
    return secrets.reason(failure);
  }

  @Override
  public void close() {
    link.close();
  }
}
