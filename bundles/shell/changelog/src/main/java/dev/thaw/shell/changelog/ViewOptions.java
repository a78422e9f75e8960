package dev.thaw.shell.changelog;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that choose a branch, columns and rows, as a mixin. */
final class ViewOptions {
  @Option(names = "--branch", paramLabel = "NAME", description = "The branch. Default: main.")
  @Nullable String branch;

  @Option(
      names = "--columns",
      paramLabel = "A,B",
      description = "Only these columns, in this order.")
  @Nullable List<String> columns;

  @Option(
      names = "--where",
      paramLabel = "SQL",
      description = "Only the rows for which a SQL condition is true.")
  @Nullable String where;

  /** A map that the caller may add to. */
  Map<String, @Nullable Object> settings() {
    Map<String, @Nullable Object> settings = new HashMap<>();
    settings.put("branch", branch);
    settings.put("columns", joined(columns));
    settings.put("where", where);
    return settings;
  }

  /** The values of an option that may be given several times, as one setting. */
  static @Nullable String joined(@Nullable List<String> values) {
    return values == null ? null : String.join(",", values);
  }
}
