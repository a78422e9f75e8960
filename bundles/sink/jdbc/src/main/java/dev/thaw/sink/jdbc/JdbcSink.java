package dev.thaw.sink.jdbc;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.RowSchema;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import java.sql.SQLException;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Sends each batch to the user's table or, in a first load, to the one that will replace it. */
final class JdbcSink implements Sink {
  private final Database db;
  private final Ledger ledger;
  private final Keys keys;
  private final Tables tables;
  private final Optional<String> checkpoint;

  private boolean inTransaction;
  private boolean ownsRows;
  private boolean reloading;
  private @Nullable Shape shape;
  private @Nullable Applier applier;

  /** What decides the table that a batch goes to, and its columns. */
  private record Shape(RowSchema schema, Set<String> added, boolean firstLoad) {}

  JdbcSink(Database db, SinkContext context, Rules rules) throws SQLException {
    this.db = db;
    this.ledger = new Ledger(db, context.pipeline());
    this.keys = new Keys(db, rules);
    this.tables = new Tables(db, ledger, rules, keys);
    this.checkpoint = ledger.takeOver(context.mustFit());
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
    Commit commit = batch.commit();
    boolean firstLoad = commit != null && commit.firstLoad();
    try {
      enter();
      requireOwnRows();
      Shape next = new Shape(batch.schema(), added, firstLoad);
      if (!next.equals(shape) && !hasColumnsToWrite(batch, added)) {
        return;
      }
      Applier table = prepare(next);
      if (!batch.entries().isEmpty()) {
        table.apply(batch);
      }
      if (firstLoad && batch.endsCommit()) {
        table.settle();
        tables.publish(table.layout(), batch.schema(), added);
        applier = null;
      }
    } catch (SQLException e) {
      throw Failures.outage("Cannot write to " + db, e);
    }
  }

  @Override
  public void commit(String text) throws OutageException, RejectedException {
    try {
      enter();
      requireOwnRows();
      settle();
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
      applier = null;
      ownsRows = true;
      reloading = true;
    } catch (SQLException e) {
      throw Failures.outage("Cannot reload " + db, e);
    }
  }

  @Override
  public void close() {
    if (applier != null && applier.isBusy()) {
      db.abort(); // After a rollback, the rest of the batch would begin a new transaction.
    } else {
      db.close();
    }
  }

  private void enter() throws SQLException {
    if (!inTransaction) {
      ledger.enter();
      inTransaction = true;
    }
  }

  private void settle() throws SQLException, RejectedException {
    if (applier != null) {
      applier.settle();
    }
  }

  private void finishReload() throws SQLException {
    if (reloading) {
      tables.clear();
      reloading = false;
    }
  }

  /** Rejects a record that lacks its key before the table is made to fit it. */
  private boolean hasColumnsToWrite(Batch batch, Set<String> added)
      throws SQLException, RejectedException {
    settle();
    Optional<String> missing = keys.missing(batch.schema(), added, ledger.fields(db.target()));
    if (missing.isPresent() && !batch.entries().isEmpty()) {
      throw RejectedException.at(0, Keys.nullKey(missing.get()));
    }
    return missing.isEmpty() && !batch.schema().fields().isEmpty();
  }

  private Applier prepare(Shape next) throws SQLException, RejectedException {
    if (applier != null && next.equals(shape)) {
      return applier;
    }
    settle();
    Layout layout;
    if (next.firstLoad()) {
      reloading = false; // The old rows stay until the load is shown.
      layout = tables.staging(next.schema(), next.added());
    } else {
      boolean replacing = reloading;
      finishReload();
      layout = tables.target(next.schema(), next.added(), replacing);
    }
    shape = next;
    applier = new Applier(db, keys, layout);
    return applier;
  }

  private void requireOwnRows() throws SQLException {
    if (!ownsRows && tables.hasRows()) {
      throw new ThawException(
          "Cannot fill %s: it has rows that this pipeline did not write. To replace them, run with --reload."
              .formatted(db));
    }
    ownsRows = true;
  }
}
