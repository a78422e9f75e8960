package dev.thaw.itest.bench.changelog;

import dev.thaw.base.Settings;
import java.util.List;

/** What update pairs, net changes, a filter and each output format add to the plain run. */
final class Options {
  private Options() {}

  static void warm(BenchTable table, Stopwatch watch) throws Exception {
    Settings plain = Thaw.range(table, table.snapshots());
    Counts all = table.shape().expected(table.shape().commits());
    watch.warm(() -> Thaw.changes(plain));
    double base = watch.time("Thaw", () -> Thaw.changes(plain), all);
    Report.alone(table, "plain, warm", base, "s");

    record Option(String name, String value, Counts expected) {}
    List<Long> ends = List.of(table.snapshots().getFirst(), table.snapshots().getLast());
    Counts net = new Peer(CopiedTable.open(table.folder())).changes(ends);
    // The two halves of a filter must add up to the whole.
    Counts rest = Thaw.changes(plain.with("where", "quantity >= 500"));
    Counts half = new Counts(all.inserts() - rest.inserts(), all.deletes() - rest.deletes());
    for (Option option :
        List.of(
            new Option("key", "id", all),
            new Option("net", "true", net),
            new Option("where", "quantity < 500", half))) {
      Settings settings = plain.with(option.name, option.value);
      double seconds = watch.time("Thaw", () -> Thaw.changes(settings), option.expected);
      Report.relative(table, option.name + " = " + option.value, seconds, "s", base, "plain");
    }
  }

  static void formats(BenchTable table, Race race) throws Exception {
    long rows = table.shape().expected(table.shape().commits()).total();
    double base = race.process(table, "jsonl", rows).seconds();
    Report.alone(table, "whole process, jsonl", base, "s");
    for (String format : List.of("debezium", "csv", "table")) {
      double seconds = race.process(table, format, rows).seconds();
      Report.relative(table, "whole process, " + format, seconds, "s", base, "jsonl");
    }
  }
}
