package dev.thaw.itest.bench.changelog;

import dev.thaw.base.Settings;
import dev.thaw.changelog.Changelogs;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Read;
import dev.thaw.firehose.Row;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;

/** Thaw's changelog in this JVM. */
final class Thaw implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(30);

  private final Changelogs changelogs =
      ServiceLoader.load(Changelogs.class).findFirst().orElseThrow();

  /** The settings for the changes from the first of the snapshots to the last. */
  static Settings range(BenchTable table, List<Long> snapshots) {
    return Settings.of(
        Map.of(
            "table", table.folder().toString(),
            "from", snapshots.getFirst().toString(),
            "to", snapshots.getLast().toString()));
  }

  /** Takes every row of a changelog from a service of its own, so that no round helps the next. */
  static Counts changes(Settings settings) throws Exception {
    try (Thaw thaw = new Thaw();
        Firehose stream = thaw.open(settings)) {
      return take(stream, false);
    }
  }

  /** Waits for the next commit that has rows. */
  static Counts nextCommit(Firehose stream) throws IOException {
    return take(stream, true);
  }

  Firehose open(Settings settings) throws IOException {
    return changelogs.open(settings, null);
  }

  private static Counts take(Firehose stream, boolean oneCommit) throws IOException {
    long inserts = 0;
    long deletes = 0;
    Read read = stream.read(PATIENCE);
    for (; read instanceof Batch batch; read = stream.read(PATIENCE)) {
      for (Entry entry : batch.entries()) {
        if (((Row) entry).op().adds()) {
          inserts++;
        } else {
          deletes++;
        }
      }
      if (oneCommit && batch.endsCommit() && inserts + deletes > 0) {
        return new Counts(inserts, deletes);
      }
    }
    if (read != Read.Nothing.ENDED) {
      throw new IllegalStateException("The changelog is " + read);
    }
    return new Counts(inserts, deletes);
  }

  @Override
  public void close() throws Exception {
    ((AutoCloseable) changelogs).close();
  }
}
