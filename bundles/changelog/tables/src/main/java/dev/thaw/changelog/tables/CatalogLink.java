package dev.thaw.changelog.tables;

import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.io.FileIO;

/** One open table's connection to a catalog. For one thread at a time. */
interface CatalogLink extends AutoCloseable {
  /** The table as it is now. */
  Table load(TableIdentifier table);

  /** Whether a loaded table's own refresh is the way to look for commits. */
  default boolean canRefresh() {
    return true;
  }

  /** What reads a loaded table's files. */
  default FileIO io(TableOperations table) {
    return table.io();
  }

  @Override
  void close();
}
