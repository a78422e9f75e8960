package dev.thaw.sink.jdbc;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.RowSchema;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Applies batches to a table, each under a savepoint, so that a rejection undoes only its own. */
final class JdbcSink implements Sink {
  private final Database db;
  private final Ledger ledger;
  private final Keys keys;
  private final Tables tables;
  private final Optional<String> checkpoint;

  private boolean inTransaction;
  private boolean ownsRows;
  private boolean reloading;
  private @Nullable Prepared prepared;

  /** What decides the table that a batch goes to, and its columns. */
  private record Shape(RowSchema schema, Set<String> added, boolean firstLoad) {}

  private record Prepared(Shape shape, Layout layout, Writer writer, boolean indexed) {}

  JdbcSink(Database db, String pipeline, Rules rules) throws SQLException {
    this.db = db;
    this.ledger = new Ledger(db, pipeline);
    this.keys = new Keys(db, rules);
    this.tables = new Tables(db, ledger, rules, keys);
    this.checkpoint = ledger.takeOver();
    this.ownsRows = checkpoint.isPresent();
  }

  @Override
  public Optional<String> checkpoint() {
    return checkpoint;
  }

  @Override
  public boolean wholeCommits() {
    return true;
  }

  @Override
  public void write(Batch batch, Set<String> added) throws OutageException, RejectedException {
    if (batch.schema().fields().isEmpty()) {
      return;
    }
    Commit commit = batch.commit();
    Shape shape = new Shape(batch.schema(), added, commit != null && commit.firstLoad());
    try {
      enter();
      Prepared table = prepare(shape, commit != null);
      if (!batch.entries().isEmpty()) {
        apply(table, new Changes(table.layout(), batch));
      }
      if (shape.firstLoad() && batch.endsCommit()) {
        tables.publish(table.layout(), shape.schema(), added);
        prepared = null;
      }
    } catch (SQLException e) {
      throw Failures.outage("Cannot write to " + db, e);
    }
  }

  @Override
  public void commit(String text) throws OutageException {
    try {
      enter();
      finishReload();
      ledger.save(text);
      db.commit();
      inTransaction = false;
    } catch (SQLException e) {
      throw Failures.outage("Cannot commit to " + db, e);
    }
  }

  @Override
  public void reload() throws OutageException {
    try {
      enter();
      ledger.dropStaging();
      prepared = null;
      ownsRows = true;
      reloading = true;
    } catch (SQLException e) {
      throw Failures.outage("Cannot reload " + db, e);
    }
  }

  @Override
  public void close() {
    db.close();
  }

  private void enter() throws SQLException {
    if (!inTransaction) {
      ledger.enter();
      inTransaction = true;
    }
  }

  private void finishReload() throws SQLException {
    if (reloading) {
      tables.clear();
      reloading = false;
    }
  }

  private Prepared prepare(Shape shape, boolean fromTable) throws SQLException {
    if (prepared != null && prepared.shape().equals(shape)) {
      return prepared;
    }
    Layout layout;
    if (shape.firstLoad()) {
      requireOwnRows();
      reloading = false; // The old rows stay until the load is shown.
      layout = tables.staging(shape.schema(), shape.added());
    } else {
      boolean replacing = reloading;
      finishReload();
      layout = tables.target(shape.schema(), shape.added(), replacing);
      if (fromTable && !layout.keyed()) {
        requireOwnRows(); // Nothing would show that the stream repeats them.
      }
    }
    ownsRows = true;
    prepared = new Prepared(shape, layout, db.writer(layout), layout.keyed());
    return prepared;
  }

  private void requireOwnRows() throws SQLException {
    if (!ownsRows && tables.hasRows()) {
      throw new ThawException(
          "Cannot fill %s: it has rows that this pipeline did not write. To replace them, run with --reload."
              .formatted(db));
    }
  }

  private void apply(Prepared table, Changes changes) throws SQLException, RejectedException {
    Layout layout = table.layout();
    if (!table.indexed() && changes.removesAny()) {
      db.indexForDeletes(layout);
      prepared = new Prepared(table.shape(), layout, table.writer(), true);
    }
    Savepoint before = db.connection.setSavepoint();
    try {
      changes.apply(table.writer());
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
}
