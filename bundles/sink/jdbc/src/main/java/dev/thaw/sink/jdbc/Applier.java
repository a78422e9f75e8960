package dev.thaw.sink.jdbc;

import static java.util.Objects.requireNonNullElse;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.pipeline.RejectedException;
import java.sql.SQLException;
import java.sql.SQLTransientException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Applies batches to one table, each under a savepoint, so that a rejection undoes only its own.
 *
 * <p>Where the server has no reason to refuse a row, it works on one batch while the next is being
 * encoded. The connection is then in use until {@link #settle} returns.
 */
final class Applier {
  private final Database db;
  private final Keys keys;
  private final Layout layout;
  private final Writer writer;
  private final boolean overlaps;

  private boolean indexed;
  private @Nullable FutureTask<@Nullable Void> pending;

  Applier(Database db, Keys keys, Layout layout) throws SQLException {
    this.db = db;
    this.keys = keys;
    this.layout = layout;
    this.writer = db.writer(layout);
    this.overlaps = db.mayOverlap(layout);
    this.indexed = layout.keyed();
  }

  Layout layout() {
    return layout;
  }

  void apply(Batch batch) throws SQLException, RejectedException {
    Changes changes = new Changes(layout, writer, batch.entries());
    settle();
    if (!overlaps) {
      applyNow(changes);
      return;
    }
    pending =
        new FutureTask<>(() -> {
          try {
            applyNow(changes);
            return null;
          } catch (RejectedException e) {
            throw RejectedException.late(batch, culprit(batch.entries()), ThawException.reason(e));
          }
        });
    Thread.ofPlatform().daemon().name("thaw-jdbc").start(pending);
  }

  /** Waits for the last batch, and fails if that has. */
  void settle() throws SQLException, RejectedException {
    if (pending == null) {
      return;
    }
    try {
      pending.get();
      pending = null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new SQLTransientException("interrupted", e);
    } catch (ExecutionException e) {
      switch (e.getCause()) {
        case SQLException failure -> throw failure;
        case RejectedException rejection -> throw rejection;
        case null, default ->
            throw ThawException.because(
                "Cannot write to " + db, requireNonNullElse(e.getCause(), e));
      }
    }
  }

  boolean isBusy() {
    return pending != null && !pending.isDone();
  }

  private void applyNow(Changes changes) throws SQLException, RejectedException {
    if (!indexed && changes.removesAny()) {
      db.indexForDeletes(layout);
      indexed = true;
    }
    Savepoint before = db.connection.setSavepoint();
    try {
      changes.apply();
      db.connection.releaseSavepoint(before);
    } catch (SQLException e) {
      if (!Failures.isRejection(e)) {
        throw e;
      }
      db.connection.rollback(before);
      db.connection.releaseSavepoint(before);
      if (layout.keyed() && Failures.isUniqueViolation(e)) {
        Optional<@Nullable Object[]> key = changes.repeatedKey(values -> keys.has(layout, values));
        if (key.isPresent()) {
          throw keys.repeated(layout, key.get());
        }
      }
      throw RejectedException.somewhere(ThawException.reason(e));
    }
  }

  /** The first row that the server refuses, found by halving. */
  private int culprit(List<Entry> entries) throws SQLException {
    int from = 0;
    for (int to = entries.size(); to - from > 1; ) {
      int middle = (from + to) / 2;
      try {
        applyNow(new Changes(layout, writer, entries.subList(from, middle)));
        from = middle;
      } catch (RejectedException _) {
        to = middle;
      }
    }
    return from;
  }
}
