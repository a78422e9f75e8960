package dev.thaw.itest.bench.changelog;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.Callable;

/** A headline table and the stopwatch, for benchmarks that compare with {@code thaw changes}. */
public final class Yardstick {
  private static final int ROWS = 5_000_000;
  private static final Stopwatch WATCH = new Stopwatch(5, 4);

  private final BenchTable table;

  /**
   * The table of a name, such as {@code position} or {@code cow}, which is made if it is absent.
   */
  public Yardstick(String name, Path data) throws IOException {
    Shape.Style style =
        name.equals("cow")
            ? Shape.Style.COPY_ON_WRITE
            : Shape.Style.valueOf(name.toUpperCase(Locale.ROOT));
    table = BenchTable.of(Shape.of(name, Columns.STANDARD, ROWS, style), data);
  }

  /** The median seconds of warm work, which must count {@code rows} each time. */
  public static double time(String who, Callable<Long> work, long rows) throws Exception {
    Callable<Counts> counted = () -> new Counts(work.call(), 0);
    WATCH.warm(counted);
    return WATCH.time(who, counted, new Counts(rows, 0));
  }

  public Path folder() {
    return table.folder();
  }

  /** The snapshot that the changes come after. */
  public long first() {
    return table.snapshots().getFirst();
  }

  public long changes() {
    return table.shape().expected(table.shape().commits()).total();
  }

  /** The seconds that the changelog takes for them in this JVM, on all cores. */
  public double timeChangelog() throws Exception {
    return time(
        "Thaw", () -> Thaw.changes(Thaw.range(table, table.snapshots())).total(), changes());
  }
}
