package dev.thaw.shell.verify;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Read;
import dev.thaw.firehose.Row;
import dev.thaw.shell.Tally;
import dev.thaw.shell.Tally.Place;
import dev.thaw.shell.Tally.Seen;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** Walks a changelog and the scans of its snapshots side by side. Each snapshot is scanned once. */
final class Comparison {
  interface Listener {
    void judged(Verdict verdict) throws IOException;
  }

  private final Firehose changelog;
  private final FullScan scan;
  private final long budget;
  private @Nullable Batch ahead;

  /** Two tallies are alive at a time, each with {@code budget} bytes. */
  Comparison(Firehose changelog, FullScan scan, long budget) {
    this.changelog = changelog;
    this.scan = scan;
    this.budget = budget;
  }

  void run(Range range, Listener listener) throws IOException, InterruptedException {
    List<Snapshot> commits = range.commits();
    Tally tally = new Tally(budget);
    try {
      if (range.from() != null && !commits.isEmpty()) {
        scan.count(range.from(), tally, Place.BEFORE);
      }
      for (Snapshot commit : commits) {
        try (Tally current = tally) {
          tally = new Tally(budget);
          listener.judged(judge(commit, current, commit.equals(commits.getLast()) ? null : tally));
        }
      }
    } finally {
      tally.close();
    }
    Batch extra = peek();
    if (extra != null) {
      Verdict verdict = new Verdict(snapshotId(extra));
      verdict.differ("the changelog has rows for it that are out of order or out of the range");
      listener.judged(verdict);
    }
  }

  /**
   * Completes a tally that holds the rows before a commit, and starts the next with those after.
   */
  private Verdict judge(Snapshot commit, Tally tally, @Nullable Tally next)
      throws IOException, InterruptedException {
    Verdict verdict = new Verdict(commit.snapshotId());
    Batch batch = peek();
    while (batch != null && snapshotId(batch) == commit.snapshotId()) {
      count(batch, tally, verdict);
      ahead = null;
      batch = peek();
    }
    scan.count(commit, tally, Place.AFTER);
    tally.drain((row, seen) -> {
      verdict.judge(row, seen);
      if (next != null && seen.after() > 0) {
        next.add(row, new Seen(seen.after(), 0, 0, 0));
      }
    });
    return verdict;
  }

  private static void count(Batch batch, Tally tally, Verdict verdict) throws IOException {
    boolean inUpdate = false;
    for (Entry entry : batch.entries()) {
      Row row = (Row) entry;
      String text = RowText.of(row);
      tally.add(text, row.op().adds() ? Place.INSERTED : Place.DELETED);
      if (inUpdate != (row.op() == Op.UPDATE_AFTER)) {
        verdict.differ("half an update, at " + row.op().label() + ": " + text);
      }
      inUpdate = row.op() == Op.UPDATE_BEFORE;
    }
    if (inUpdate) {
      verdict.differ("half an update, at the end of a batch");
    }
  }

  /** The next batch that has rows, or null at the end. */
  private @Nullable Batch peek() throws IOException {
    while (ahead == null) {
      switch (changelog.read(Duration.ofMinutes(1))) {
        case Batch batch -> ahead = batch.entries().isEmpty() ? null : batch;
        case Read.Nothing.IDLE -> {}
        case Read.Nothing.CLOSED -> throw new InterruptedIOException("The changelog was closed");
        case Read.Nothing.ENDED -> {
          return null;
        }
      }
    }
    return ahead;
  }

  private static long snapshotId(Batch batch) {
    return Long.parseLong(Objects.requireNonNull(batch.commit()).id());
  }
}
