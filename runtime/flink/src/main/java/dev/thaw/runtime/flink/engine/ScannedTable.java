package dev.thaw.runtime.flink.engine;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.Differ;
import dev.thaw.changelog.iceberg.Options;
import dev.thaw.changelog.iceberg.Range;
import dev.thaw.changelog.iceberg.Resources;
import dev.thaw.changelog.iceberg.View;
import dev.thaw.runtime.flink.bridge.Scan;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableProperties;
import org.jspecify.annotations.Nullable;

/** A scan's table in one process. It is opened on first use, which is off Flink's own threads. */
final class ScannedTable implements AutoCloseable {
  private final Scan scan;
  private final Tables tables;
  private final Resources resources;
  private final View view;
  private volatile @Nullable OpenTable table;
  private volatile @Nullable Differ differ;

  ScannedTable(Scan scan, Tables tables, Resources resources) {
    this.scan = scan;
    this.tables = tables;
    this.resources = resources;
    this.view = Scans.view(scan, tables);
  }

  View view() {
    return view;
  }

  Range range() {
    return new Range(table(), Options.of(Scans.settings(scan)));
  }

  OpenTable table() {
    OpenTable open = table;
    if (open == null) {
      open = tables.open(Scans.settings(scan));
      if (!String.valueOf(open.metadata().uuid()).equals(scan.table())) {
        open.close();
        throw new ThawException(
            "The table "
                + scan.name()
                + " was dropped and created again after the query was planned.");
      }
      table = open;
    }
    return open;
  }

  /** One that fits the table as it was last refreshed. */
  Differ differ() {
    Differ known = differ;
    if (known != null && known.fits(table(), view.schema().schemaId())) {
      return known;
    }
    try (known) {
      Differ fresh = new Differ(table(), view, resources, scan.follow());
      differ = fresh;
      return fresh;
    }
  }

  /** What a reader must know of the table to read the files of a plan. */
  String shape() {
    TableMetadata metadata = table().metadata();
    return "%s %s %d"
        .formatted(
            metadata.schemasById().keySet(),
            metadata.specsById().keySet(),
            metadata.property(TableProperties.DEFAULT_NAME_MAPPING, "").hashCode());
  }

  @Override
  public void close() {
    try (var _ = table;
        var _ = differ) {
      table = null;
      differ = null;
    }
  }
}
