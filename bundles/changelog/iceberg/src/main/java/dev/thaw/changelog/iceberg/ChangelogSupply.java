package dev.thaw.changelog.iceberg;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.plan.Step;
import dev.thaw.changelog.iceberg.reconcile.ChangeSink;
import dev.thaw.changelog.iceberg.work.Workers;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Supply;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One changelog: the rest of a commit that was begun, the commits since, and then new ones. */
final class ChangelogSupply implements Supply {
  private static final Logger LOG = LoggerFactory.getLogger(ChangelogSupply.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(100);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(10);

  private final OpenTable table;
  private final Options options;
  private final Tables tables;
  private final Resources resources;
  private final Range range;
  private final @Nullable Pin pin;
  private final @Nullable Snapshot end;
  private final View view;
  private final List<Step> steps;
  private final @Nullable Begun begun;
  private final AtomicLong commits = new AtomicLong();
  private final AtomicLong done = new AtomicLong();
  private @Nullable Differ differ;
  private volatile boolean storeIsAway;

  /** The steps still to deliver, and how many rows of the first are out already. */
  private static final class Progress {
    final Deque<Step> rest;
    long offset;

    Progress(List<Step> steps, long offset) {
      this.rest = new ArrayDeque<>(steps);
      this.offset = offset;
    }
  }

  /** A commit of which {@code offset} rows were delivered, in the view of that time. */
  private record Begun(Step step, View view, long offset) {}

  /** Refuses wrong settings and positions now, before any row. */
  ChangelogSupply(
      OpenTable table,
      Options options,
      @Nullable Position after,
      Tables tables,
      Resources resources) {
    this.table = table;
    this.options = options;
    this.tables = tables;
    this.resources = resources;
    range = new Range(table, options);
    pin = options.pin().map(tag -> new Pin(tables, options.settings(), tag)).orElse(null);
    end = range.end();
    view = View.of(range.schema(end), options, tables);
    if (after == null) {
      begun = null;
      steps = range.firstSteps(end);
    } else {
      Bookmark bookmark = Bookmark.parse(after);
      Step step = range.stepOf(bookmark);
      begun =
          bookmark.offset() == Bookmark.END
              ? null
              : new Begun(
                  step, View.of(range.schemaOf(bookmark), options, tables), bookmark.offset());
      steps = range.steps(step.to(), end);
    }
    commits.set(steps.size() + (begun == null ? 0L : 1L));
  }

  @Override
  public void run(Outlet outlet) throws InterruptedException {
    IcebergChangelogs.useIcebergsLoader(Thread.currentThread());
    try (table) {
      if (begun != null) {
        deliver(List.of(begun.step()), begun.view(), begun.offset(), outlet);
      } else if (steps.isEmpty()) {
        // No rows yet, but the consumer learns the schema and has a position to keep.
        batcher(outlet, new Step(end, end), view, 0).end();
      }
      deliver(steps, view, 0, outlet);
      if (options.follow()) {
        follow(outlet);
      }
    } finally {
      closeDiffer();
    }
  }

  private void follow(Outlet outlet) throws InterruptedException {
    Long at = end == null ? null : end.snapshotId();
    View current = view;
    while (true) {
      while (!table.refresh()) {
        Thread.sleep(options.poll());
      }

      Snapshot head = range.end();
      List<Step> fresh = range.steps(range.kept(at), head);
      commits.addAndGet(fresh.size());
      for (int from = 0, to; from < fresh.size(); from = to) {
        Schema schema = schemaOf(fresh.get(from));
        to = from + 1;
        while (to < fresh.size() && schemaOf(fresh.get(to)).schemaId() == schema.schemaId()) {
          to++;
        }
        if (schema.schemaId() != current.schema().schemaId()) {
          current = View.of(schema, options, tables);
        }
        deliver(fresh.subList(from, to), current, 0, outlet);
      }
      at = head == null ? null : head.snapshotId();
    }
  }

  /** A new commit shows in the schema that it was written in; a rollback keeps the current one. */
  private Schema schemaOf(Step step) {
    return range.schemaAt(step.isCommit() ? step.to() : null);
  }

  /** Delivers steps, the first from its row {@code offset} on. */
  private void deliver(List<Step> some, View in, long offset, Outlet outlet)
      throws InterruptedException {
    Progress progress = new Progress(some, offset);
    int together = some.size();
    for (Duration pause = FIRST_PAUSE; !progress.rest.isEmpty(); ) {
      List<Step> next = progress.rest.stream().limit(together).toList();
      try {
        differ(in).run(next, (step, changes) -> deliver(step, changes, in, progress, outlet));
      } catch (ThawException e) {
        closeDiffer();
        Workers.checkInterrupt();
        if (options.follow() && table.isOutage(e)) {
          awaitStore(e, pause);
          pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
        } else if (next.size() > 1) {
          // Commits are read together, but a bad file must not hold back those before its own.
          together = next.size() / 2;
        } else {
          throw e;
        }
      }
    }
  }

  private void deliver(
      Step step, Workers.Action<ChangeSink> changes, View in, Progress progress, Outlet outlet)
      throws InterruptedException {
    storeIsAway = false;
    Batcher batcher = batcher(outlet, step, in, progress.offset);
    try {
      changes.run(batcher.unpacking(in.layout(), options.ops()));
    } finally {
      progress.offset = batcher.delivered();
    }
    done.incrementAndGet();
    batcher.end();
    progress.rest.remove();
    progress.offset = 0;
  }

  private void awaitStore(ThawException failure, Duration pause) throws InterruptedException {
    if (!storeIsAway) {
      LOG.warn("Waiting to reach the files of {}. {}", table.name(), failure.getMessage());
    }
    storeIsAway = true;
    Thread.sleep(pause);
  }

  private Differ differ(View in) {
    if (differ == null || !differ.fits(table, in.schema().schemaId())) {
      closeDiffer();
      differ = new Differ(table, in, resources, options.follow());
    }
    return differ;
  }

  private void closeDiffer() {
    if (differ != null) {
      differ.close();
      differ = null;
    }
  }

  private Batcher batcher(Outlet outlet, Step step, View in, long offset) {
    Bookmark start = Bookmark.of(range.uuid(), step, in.schema().schemaId(), offset);
    return new Batcher(outlet, table.name(), step, in.rows(), start);
  }

  @Override
  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("commits", commits.toString());
    facts.put("commits done", done.toString());
    if (resources.readers().isAwaited()) {
      facts.put("waiting for", "a delete reader");
    } else if (storeIsAway) {
      facts.put("waiting for", "the table's storage");
    }
    return facts;
  }

  @Override
  public void acknowledge(Position position) {
    if (pin != null) {
      pin.moveTo(Bookmark.parse(position));
    }
  }
}
