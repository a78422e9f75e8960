package dev.thaw.pipeline.engine;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.BufferedFirehose;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Position;
import dev.thaw.pipeline.testing.People;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** A source of the batches that a test adds; each one's snapshot is its number, from 1. */
final class ListSource implements FirehoseFactory {
  final List<Batch> batches;
  final AtomicInteger opens = new AtomicInteger();
  volatile boolean expired;

  ListSource() {
    this(new CopyOnWriteArrayList<>());
  }

  ListSource(List<Batch> batches) {
    this.batches = batches;
  }

  void commit(Entry... entries) {
    add(true, entries);
  }

  void add(boolean endsCommit, Entry... entries) {
    Commit commit = new Commit("people", "" + (batches.size() + 1), Instant.now(), false, 0);
    batches.add(People.batch(commit, endsCommit, entries));
  }

  @Override
  public List<Setting> settings() {
    return List.of(Setting.of("follow", "Never ends."), Setting.shaping("where", "Not read."));
  }

  @Override
  public boolean reads(Settings settings, Path file) {
    return file.startsWith(settings.directory().resolve("in"));
  }

  @Override
  public Firehose open(Settings settings, Position after) {
    if (expired && after != null) {
      throw new ThawException("It has expired.");
    }
    opens.incrementAndGet();
    boolean follow = settings.flag("follow", false);
    int first = after == null ? 0 : Integer.parseInt(after.text().replaceFirst(":.*", ""));
    return BufferedFirehose.start(
        "list",
        outlet -> {
          for (int next = first; follow || next < batches.size(); ) {
            if (next < batches.size()) {
              outlet.put(batches.get(next++));
            } else {
              Thread.sleep(1);
            }
          }
        });
  }
}
