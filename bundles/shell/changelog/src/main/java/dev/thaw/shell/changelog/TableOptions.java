package dev.thaw.shell.changelog;

import dev.thaw.base.Settings;
import dev.thaw.shell.Console;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that name a table, as a mixin. */
final class TableOptions {
  @Parameters(
      index = "0",
      paramLabel = "TABLE",
      description = "A folder, a metadata file, an s3:// location, or db.name with --catalog.")
  String table = "";

  @Option(
      names = "--catalog",
      paramLabel = "URI",
      description = "A REST catalog's URL, a jdbc: URL, glue, a warehouse folder, or a name.")
  @Nullable String catalog;

  @Option(
      names = {"-P", "--property"},
      paramLabel = "KEY=VALUE",
      description =
          "One of Iceberg's properties for the catalog or the storage. The value env:NAME is read"
              + " from the environment.")
  Map<String, String> properties = new HashMap<>();

  /** The table's settings, with those of {@code others} that have a value. */
  Settings settings(Console console, Map<String, @Nullable Object> others) {
    Map<String, String> values = new HashMap<>();
    values.put("table", table);
    if (catalog != null) {
      values.put("catalog", catalog);
    }
    properties.forEach((key, value) -> values.put("catalog." + key, value));
    others.forEach((key, value) -> {
      if (value != null) {
        values.put(key, value.toString());
      }
    });
    return Settings.of(values, console.directory());
  }
}
