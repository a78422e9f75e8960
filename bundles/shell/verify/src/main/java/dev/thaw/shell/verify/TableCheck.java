package dev.thaw.shell.verify;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.Changelogs;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.firehose.Firehose;
import dev.thaw.shell.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;

/**
 * Checks the changelog that some settings give, and writes a verdict on each commit.
 *
 * @param budget the heap for scans and counts, on top of the changelog's own
 */
record TableCheck(Tables tables, Changelogs changelogs, long budget) {
  private static final int ATTEMPTS = 10;

  boolean run(Settings settings, OutputStream out) throws IOException, InterruptedException {
    try (OpenTable table = tables.open(settings)) {
      // The changelog opens the table anew. Both must have seen it in the same state.
      for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
        Range range = Range.of(table, settings);
        try (Firehose changelog = changelogs.open(range.pin(settings), null)) {
          if (!table.refresh()) {
            return compare(changelog, scan(table, range.schema(), settings), range, out);
          }
        }
      }
      throw new ThawException(
          "Cannot verify " + table.name() + ": it changes too often. Name one metadata file.");
    }
  }

  private boolean compare(Firehose changelog, FullScan scan, Range range, OutputStream out)
      throws IOException, InterruptedException {
    List<Boolean> agreed = new ArrayList<>();
    new Comparison(changelog, scan, budget / 4)
        .run(
            range,
            verdict -> {
              agreed.add(verdict.agrees());
              for (String line : verdict.lines()) {
                say(line, out);
              }
            });
    long wrong = agreed.stream().filter(agrees -> !agrees).count();
    String commits = Verdict.count(agreed.size(), "commit");
    say(
        wrong == 0
            ? "The changelog agrees with full scans on " + commits + "."
            : "The changelog differs from full scans on " + wrong + " of " + commits + ".",
        out);
    return wrong == 0;
  }

  private FullScan scan(OpenTable table, Schema schema, Settings settings) {
    List<String> asked = settings.list("columns");
    List<Types.NestedField> columns = asked.isEmpty() ? schema.columns() : select(schema, asked);
    Expression where =
        settings
            .text("where")
            .map(sql -> tables.filter(sql, schema))
            .orElse(Expressions.alwaysTrue());
    return new FullScan(table.table(), schema, columns, where, budget / 2);
  }

  /** In the order of asking. The changelog has refused unknown and ambiguous names already. */
  private static List<Types.NestedField> select(Schema schema, List<String> asked) {
    List<String> names =
        asked.stream()
            .map(name ->
                schema.findField(name) != null
                    ? name
                    : schema.findColumnName(schema.caseInsensitiveFindField(name).fieldId()))
            .toList();
    Schema selected = schema.select(names);
    return names.stream()
        .map(name -> selected.findField(schema.select(name).columns().getFirst().fieldId()))
        .distinct()
        .toList();
  }

  private static void say(String line, OutputStream out) throws IOException {
    out.write((Failures.harmless(line) + "\n").getBytes(UTF_8));
    out.flush();
  }
}
