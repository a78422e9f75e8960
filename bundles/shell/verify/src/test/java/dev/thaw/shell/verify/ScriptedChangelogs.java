package dev.thaw.shell.verify;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.changelog.Changelogs;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Read;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.RowWithRaw;
import dev.thaw.firehose.Type;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;

/** A changelog that says what it is told to, right or wrong, of the default test table. */
final class ScriptedChangelogs implements Changelogs, Firehose {
  private static final RowSchema SCHEMA = RowSchema.of(List.of("id", "name"), Type.Simple.ANY);

  private final Queue<Batch> batches = new ArrayDeque<>();

  ScriptedChangelogs say(long snapshot, Op op, long... keys) {
    List<Entry> rows = new ArrayList<>();
    for (long key : keys) {
      rows.add(new Row(SCHEMA, op, new Object[] {key, "name-" + key}));
    }
    Commit commit = new Commit("table", Long.toString(snapshot), Instant.EPOCH, false, 0);
    batches.add(new Batch(SCHEMA, rows, null, new Position(""), true, commit, 0));
    return this;
  }

  @Override
  public Firehose open(Settings settings, Position after) {
    return this;
  }

  @Override
  public Read read(Duration limit) {
    return batches.isEmpty() ? Read.Nothing.ENDED : batches.remove();
  }

  @Override
  public List<Setting> settings() {
    return List.of();
  }

  @Override
  public void close() {}

  @Override
  public Firehose deleted(Settings settings) {
    throw new UnsupportedOperationException();
  }

  @Override
  public boolean hasMore() {
    throw new UnsupportedOperationException();
  }

  @Override
  public Row nextRow() {
    throw new UnsupportedOperationException();
  }

  @Override
  public RowWithRaw nextRowWithRaw() {
    throw new UnsupportedOperationException();
  }
}
