package dev.thaw.changelog.iceberg;

import dev.thaw.changelog.iceberg.plan.Step;
import dev.thaw.changelog.iceberg.reconcile.ChangeSink;
import dev.thaw.deletes.rows.RowLayout;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Origins;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Supply;
import dev.thaw.format.Json;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts the rows of one commit into batches that end at positions. */
final class Batcher {
  private static final int BATCH_BYTES = 512 << 10;

  /** About what a row or a value takes as an object, besides its packed bytes. */
  private static final int OBJECT_BYTES = 32;

  private final Supply.Outlet outlet;
  private final RowSchema schema;
  private final Bookmark start;
  private Commit commit;
  private List<Entry> rows = new ArrayList<>();
  private long skip;
  private long bytes;

  Batcher(Supply.Outlet outlet, String table, Step step, RowSchema schema, Bookmark start) {
    this.outlet = outlet;
    this.schema = schema;
    this.start = start;
    skip = start.offset();
    Instant time = Instant.ofEpochMilli(step.to() == null ? 0 : step.to().timestampMillis());
    commit = new Commit(table, Bookmark.text(start.to()), time, step.from() == null, skip);
  }

  /** Takes packed changes. It keeps those of the given kinds that come after its start. */
  ChangeSink unpacking(RowLayout layout, Set<Op> ops) {
    return (op, data, from, to) -> {
      if (!ops.contains(op)) {
        return;
      }
      if (skip > 0) {
        skip--;
      } else {
        add(op, layout.values(data, from), to - from);
      }
    };
  }

  void add(Op op, @Nullable Object[] values, int packedBytes) throws InterruptedException {
    // Cut before a row, not after it, so that the commit's last batch has rows to show.
    if (bytes >= BATCH_BYTES && op != Op.UPDATE_AFTER) {
      put(commit.offset() + rows.size());
    }
    rows.add(new Row(schema, op, values));
    bytes += OBJECT_BYTES * (1L + values.length) + packedBytes;
  }

  /** How many of the commit's rows are in batches that have gone out, now or earlier. */
  long delivered() {
    return commit.offset();
  }

  /** Ends the commit. Even one with no rows moves the position on. */
  void end() throws InterruptedException {
    put(Bookmark.END);
  }

  private void put(long offset) throws InterruptedException {
    Position end =
        new Bookmark(start.table(), start.from(), start.to(), start.schemaId(), offset).position();
    Origins origins = new RowOrigins(rows, commit);
    outlet.put(new Batch(schema, rows, origins, end, offset == Bookmark.END, commit, bytes));
    commit = commit.after(rows.size());
    rows = new ArrayList<>(rows.size());
    bytes = 0;
  }

  /** A table holds no text, so a row's raw form is its JSON. */
  private record RowOrigins(List<Entry> rows, Commit commit) implements Origins {
    @Override
    public String raw(int index) {
      return Json.of(((Row) rows.get(index)).toMap());
    }

    @Override
    public Place place(int index) {
      return new Place("snapshot " + commit.id(), "offset", commit.offset() + index);
    }
  }
}
