package dev.thaw.itest.bench.changelog;

import java.util.Locale;

/** Prints a Markdown table, a line at a time. NaN stands for a side that did not run. */
final class Report {
  private static final String LINE = "| %-14s | %-44s | %10s | %10s | %-22s |%n";

  private Report() {}

  static void heading() {
    System.out.printf(LINE, "Table", "Measure", "Thaw", "Peer", "Ratio");
    System.out.printf(LINE, "---", "---", "---:", "---:", "---");
  }

  /** Thaw beside the peer, in a measure of which less is better. */
  static void versus(BenchTable table, String measure, double thaw, double peer, String unit) {
    String ratio = Double.isNaN(peer / thaw) ? "" : number(peer / thaw) + "x";
    System.out.printf(
        LINE, table.shape().name(), measure, amount(thaw, unit), amount(peer, unit), ratio);
  }

  /** Thaw beside an earlier line of its own. */
  static void relative(
      BenchTable table, String measure, double value, String unit, double base, String baseName) {
    String ratio = number(value / base) + "x " + baseName;
    System.out.printf(LINE, table.shape().name(), measure, amount(value, unit), "", ratio);
  }

  static void alone(BenchTable table, String measure, double value, String unit) {
    versus(table, measure, value, Double.NaN, unit);
  }

  private static String amount(double value, String unit) {
    return Double.isNaN(value) ? "" : number(value) + " " + unit;
  }

  private static String number(double value) {
    return String.format(Locale.ROOT, value >= 100 ? "%.0f" : value >= 10 ? "%.1f" : "%.2f", value);
  }
}
