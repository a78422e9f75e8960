package dev.thaw.itest.bench.pipeline;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import dev.thaw.itest.pipeline.Thaw;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Whole processes that write one table's history as JSON Lines, in turns. */
final class ToFile {
  private static final int ROUNDS = Integer.getInteger("thaw.rounds", 5);
  private static final int FILES = 10;
  private static final int ROWS_PER_FILE = 200_000;

  private ToFile() {}

  static Path table(Path folder) {
    Schema schema =
        new Schema(
            required(1, "id", Types.LongType.get()),
            optional(2, "quantity", Types.IntegerType.get()),
            optional(3, "amount", Types.DecimalType.of(12, 2)),
            optional(4, "score", Types.DoubleType.get()),
            optional(5, "status", Types.StringType.get()),
            optional(6, "reference", Types.StringType.get()),
            optional(7, "placed_at", Types.TimestampType.withZone()),
            optional(8, "paid", Types.BooleanType.get()));
    TestTable table = TestTable.at(folder.resolve("table")).schema(schema).create();
    for (long file = 0; file < FILES; file++) {
      table.insert(TestTable.keys(file * ROWS_PER_FILE + 1, (file + 1) * ROWS_PER_FILE));
    }
    return table.path();
  }

  static void measure(Path folder, Path table) throws IOException, InterruptedException {
    Files.writeString(
        folder.resolve("bench.cfg"),
        """
        source = iceberg
        source.table = %s
        source.start = earliest
        source.follow = false
        sink = file
        sink.path = run.jsonl
        """
            .formatted(table));
    List<Double> changes = new ArrayList<>();
    List<Double> run = new ArrayList<>();
    long bytes = 0;
    for (int round = 0; round < ROUNDS; round++) {
      changes.add(seconds(folder, "changes", table.toString(), "--output", "changes.jsonl"));
      run.add(seconds(folder, "run", "bench.cfg"));
      if (Files.mismatch(folder.resolve("changes.jsonl"), folder.resolve("run.jsonl")) >= 0) {
        throw new IllegalStateException("The two outputs in " + folder + " differ");
      }
      bytes = Files.size(folder.resolve("run.jsonl"));
      for (String file : List.of("changes.jsonl", "run.jsonl", "run.jsonl.checkpoint")) {
        Files.delete(folder.resolve(file));
      }
    }
    System.out.printf("%d MB of JSON Lines, equal byte for byte%n", bytes / 1_000_000);
    report("thaw changes --output", changes);
    report("thaw run", run);
    System.out.printf("ratio %.2f%n", Bench.quantile(run, 0.5) / Bench.quantile(changes, 0.5));
  }

  private static void report(String what, List<Double> seconds) {
    System.out.printf(
        "%-22s median %.2f s (%.2f to %.2f)%n",
        what, Bench.quantile(seconds, 0.5), Bench.quantile(seconds, 0), Bench.quantile(seconds, 1));
  }

  private static double seconds(Path folder, String... arguments)
      throws IOException, InterruptedException {
    long start = System.nanoTime();
    Thaw.run(folder, arguments).success();
    return (System.nanoTime() - start) / 1e9;
  }
}
