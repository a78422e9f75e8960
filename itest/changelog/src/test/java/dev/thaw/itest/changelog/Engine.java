package dev.thaw.itest.changelog;

import dev.thaw.base.Settings;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.IcebergChangelogs;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.columnar.ColumnarDeleteReaders;
import dev.thaw.deletes.generic.GenericDeleteReaders;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Read;
import dev.thaw.itest.tables.TestTable;
import dev.thaw.swap.Providers;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** The choices that must make no difference to a changelog. */
record Engine(boolean columnar, long memoryBytes, int threads) {
  static final Duration PATIENCE = Duration.ofSeconds(30);
  static final Engine PLAIN = new Engine(false, 256 << 20, 1);
  static final Engine FAST = new Engine(true, 256 << 20, 3);
  static final Engine CRAMPED = new Engine(true, 64 << 10, 2);
  static final List<Engine> ALL = List.of(PLAIN, FAST, CRAMPED);

  static final Tables TABLES = ServiceLoader.load(Tables.class).findFirst().orElseThrow();

  /** Settings from {@code name=value} options, which start at the earliest unless they say. */
  static Settings settings(TestTable table, String... options) {
    Map<String, String> values = new HashMap<>(Map.of("table", table.path().toString()));
    for (String option : options) {
      values.put(option.split("=", 2)[0], option.split("=", 2)[1]);
    }
    if (!values.containsKey("from")) {
      values.putIfAbsent("start", "earliest");
    }
    return Settings.of(values);
  }

  IcebergChangelogs start() {
    List<DeleteReaderFactory> readers =
        columnar
            ? List.of(new GenericDeleteReaders(), new ColumnarDeleteReaders())
            : List.of(new GenericDeleteReaders());
    return new IcebergChangelogs(
        TABLES, Providers.of("delete reader", readers), memoryBytes, threads);
  }

  List<Line> lines(TestTable table, String... options) throws IOException {
    return Line.of(batches(settings(table, options), null));
  }

  List<Batch> batches(Settings settings, Position after) throws IOException {
    try (IcebergChangelogs changelogs = start();
        Firehose stream = changelogs.open(settings, after)) {
      List<Batch> batches = new ArrayList<>();
      Read read = stream.read(PATIENCE);
      for (; read instanceof Batch batch; read = stream.read(PATIENCE)) {
        batches.add(batch);
      }
      if (read != Read.Nothing.ENDED) {
        throw new AssertionError("The changelog is " + read);
      }
      return batches;
    }
  }
}
