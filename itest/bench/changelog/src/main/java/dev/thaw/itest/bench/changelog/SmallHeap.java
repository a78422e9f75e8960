package dev.thaw.itest.bench.changelog;

/** The start script with a heap of 512 MB, on a table and on one ten times its size. */
final class SmallHeap {
  private SmallHeap() {}

  static void firstLoad(BenchTable small, BenchTable large) throws Exception {
    report("first load", small, load(small), large, load(large));
  }

  static void commit(BenchTable small, BenchTable large) throws Exception {
    report("one commit", small, commit(small), large, commit(large));
  }

  private static Child load(BenchTable table) throws Exception {
    return run(table, "--to", table.shape().rows());
  }

  private static Child commit(BenchTable table) throws Exception {
    return run(table, "--from", table.shape().expected(1).total());
  }

  private static Child run(BenchTable table, String bound, long lines) throws Exception {
    ProcessBuilder command = Child.thaw(table.folder(), bound, table.snapshots().getFirst());
    command.environment().put("JAVA_OPTS", "-Xmx512m");
    return Child.run(command, lines);
  }

  private static void report(
      String what, BenchTable small, Child onSmall, BenchTable large, Child onLarge) {
    double base = nanosPerRow(small, onSmall);
    Report.alone(small, measure(what, onSmall), base, "ns");
    Report.relative(
        large, measure(what, onLarge), nanosPerRow(large, onLarge), "ns", base, "the small table");
  }

  private static String measure(String what, Child child) {
    return "%s, per stored row (%.1f s, %d MB)"
        .formatted(what, child.seconds(), child.peakBytes() / 1_000_000);
  }

  private static double nanosPerRow(BenchTable table, Child child) {
    return child.seconds() * 1e9 / table.shape().rows();
  }
}
