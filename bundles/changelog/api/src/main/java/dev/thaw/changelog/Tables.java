package dev.thaw.changelog;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.osgi.annotation.versioning.ProviderType;

/** Finds tables by what people call them, and reads what people say about them. Thread-safe. */
@ProviderType
public interface Tables {
  /** The settings that {@link #open} reads: {@code table}, and those of catalogs and storage. */
  List<Setting> settings();

  /** Opens a table, which the caller owns. Settings that are not about tables are ignored. */
  OpenTable open(Settings settings);

  /** Whether what a person typed as a source looks like the location of a table. */
  boolean isTable(String source, Path directory);

  /**
   * Reads a SQL condition. The result is unbound, has no {@code NOT}, spells columns as the schema
   * does, and is true under Iceberg's rules for exactly the rows for which SQL's is.
   */
  Expression filter(String sql, Schema schema);
}
