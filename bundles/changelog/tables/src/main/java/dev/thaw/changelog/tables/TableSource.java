package dev.thaw.changelog.tables;

import org.apache.iceberg.TableOperations;

/** Where an open table gets its state from: a folder or a catalog. */
interface TableSource extends AutoCloseable {
  TableOperations operations();

  /** One line on a failure of the source, with no secret in it. */
  String explain(Throwable failure);

  @Override
  void close();
}
