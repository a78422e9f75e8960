package dev.thaw.runtime.flink.engine;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.Options;
import dev.thaw.changelog.iceberg.Range;
import dev.thaw.changelog.iceberg.View;
import dev.thaw.runtime.flink.bridge.Scan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.flink.table.types.logical.RowType;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SchemaParser;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;

/** From a source's options to a {@link Scan}, and from that to what the changelog's steps take. */
final class Scans {
  private static final String AHEAD = "commits-ahead";
  private static final int USUAL_AHEAD = 256;

  /** A query filters kinds itself, and Flink's checkpoints keep no tags. */
  private static final Set<String> NOT_IN_FLINK = Set.of("op", "pin", "pin.name");

  private Scans() {}

  static Scan check(
      Tables tables,
      Map<String, String> given,
      @Nullable RowType declared,
      List<String> primaryKey) {
    Settings settings = Settings.of(given).allowOnly(known(tables, declared != null));
    if (settings.text("follow").isEmpty()) {
      settings = settings.with("follow", String.valueOf(settings.text("to").isEmpty()));
    }
    Options options = Options.of(settings);
    if (!primaryKey.isEmpty() && !options.key().isEmpty()) {
      throw new ThawException("The primary key already pairs updates. Leave out the option key.");
    }
    List<String> key = primaryKey.isEmpty() ? options.key() : primaryKey;
    try (OpenTable table = tables.open(settings)) {
      Range range = new Range(table, options);
      Schema schema = range.schema(range.end());
      List<String> columns = declared == null ? options.columns() : declared.getFieldNames();
      View view = View.of(schema, columns, key, Expressions.alwaysTrue());
      options.where().ifPresent(sql -> tables.filter(sql, schema));
      return new Scan(
          Map.copyOf(settings.asMap()),
          settings.directory().toString(),
          range.uuid(),
          SchemaParser.toJson(schema),
          declared == null ? FlinkTypes.row(view.columns()) : FlinkTypes.checked(declared, schema),
          key,
          options.where().stream().toList(),
          options.follow(),
          options.poll(),
          settings.count(AHEAD, USUAL_AHEAD));
    }
  }

  private static List<Setting> known(Tables tables, boolean declared) {
    List<Setting> known = new ArrayList<>(tables.settings());
    known.addAll(Options.SETTINGS);
    known.add(Setting.of(AHEAD, "The most commits that are planned and not yet read."));
    known.removeIf(
        s -> NOT_IN_FLINK.contains(s.name()) || (declared && s.name().equals("columns")));
    return known;
  }

  static Settings settings(Scan scan) {
    return Settings.of(scan.options(), Path.of(scan.directory()));
  }

  /**
   * A query that leaves out a column of the key has no key. One of no columns still counts rows.
   */
  static View view(Scan scan, Tables tables) {
    Schema schema = SchemaParser.fromJson(scan.schema());
    List<String> columns =
        scan.row().getFieldCount() > 0
            ? scan.row().getFieldNames()
            : List.of(schema.columns().getFirst().name());
    Schema read = View.of(schema, columns, List.of(), Expressions.alwaysTrue()).columns();
    boolean keyed =
        scan.key().stream().allMatch(name -> read.findField(View.find(schema, name)) != null);
    Expression where =
        scan.conditions().stream()
            .map(sql -> tables.filter(sql, schema))
            .reduce(Expressions.alwaysTrue(), Expressions::and);
    return View.of(schema, columns, keyed ? scan.key() : List.of(), where);
  }
}
