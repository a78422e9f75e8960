package dev.thaw.sink.jdbc;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.pipeline.FencedException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Thaw's two tables in a database. {@code thaw_pipelines} says who may write to a table, and how
 * far it has come. {@code thaw_columns} says which field each column holds.
 */
final class Ledger {
  private static final String PIPELINES = "thaw_pipelines";
  private static final String COLUMNS = "thaw_columns";

  private final Database db;
  private final String pipeline;
  private final String instance = UUID.randomUUID().toString();

  Ledger(Database db, String pipeline) {
    this.db = db;
    this.pipeline = pipeline;
  }

  /** The table that a first load fills. It exists only while one is under way. */
  String staging() {
    return Database.ownName("load", db.target());
  }

  /**
   * Makes this instance the only one that may write. The row's lock makes it wait for a transaction
   * of an earlier one, so what it reads is final. If that does not fit, nothing is committed.
   */
  Optional<String> takeOver(Consumer<String> mustFit) throws SQLException {
    db.begin();
    create();
    db.execute(
        "INSERT INTO %s (table_name, pipeline, instance) VALUES (?, ?, ?)".formatted(pipelines())
            + " ON CONFLICT (table_name) DO UPDATE SET instance = excluded.instance",
        db.target(),
        pipeline,
        instance);
    if (isGone(db.target()) || isGone(staging())) {
      startOver();
    }
    Optional<String> checkpoint = checkpoint();
    checkpoint.ifPresent(mustFit);
    db.commit();
    return checkpoint;
  }

  /** Begins a transaction, and holds the right to write until it ends. */
  void enter() throws SQLException {
    db.begin();
    String sql =
        "UPDATE %s SET pipeline = ? WHERE table_name = ? AND instance = ?".formatted(pipelines());
    if (db.execute(sql, pipeline, db.target(), instance) == 0) {
      throw new FencedException(pipeline, db.toString());
    }
  }

  Optional<String> checkpoint() throws SQLException {
    if (!db.exists(PIPELINES)) {
      return Optional.empty();
    }
    String sql =
        "SELECT pipeline, checkpoint FROM %s WHERE table_name = ? AND checkpoint NOTNULL"
            .formatted(pipelines());
    for (Map.Entry<String, String> owner : db.pairs(sql, db.target())) {
      if (owner.getKey().equals(pipeline)) {
        return Optional.of(owner.getValue());
      }
      throw new ThawException(
          "Cannot use %s: it belongs to the pipeline %s. To hand it over, delete its row from %s and run with --reload."
              .formatted(db, owner.getKey(), PIPELINES));
    }
    return Optional.empty();
  }

  void save(@Nullable String checkpoint) throws SQLException {
    String sql = "UPDATE %s SET checkpoint = ? WHERE table_name = ?".formatted(pipelines());
    db.execute(sql, checkpoint, db.target());
  }

  /** The fields that were last written to a table, by the names of their columns. */
  Map<String, Field> fields(String table) throws SQLException {
    Map<String, Field> fields = new HashMap<>();
    String sql =
        "SELECT column_name, field FROM %s WHERE table_name = ?".formatted(db.table(COLUMNS));
    for (Map.Entry<String, String> column : db.pairs(sql, table)) {
      fields.put(column.getKey(), FieldText.read(column.getValue()));
    }
    return fields;
  }

  void saveFields(String table, Map<String, Field> fields) throws SQLException {
    db.execute("DELETE FROM %s WHERE table_name = ?".formatted(db.table(COLUMNS)), table);
    String sql = "INSERT INTO %s VALUES (?, ?, ?)".formatted(db.table(COLUMNS));
    for (Map.Entry<String, Field> column : fields.entrySet()) {
      db.execute(sql, table, column.getKey(), FieldText.of(column.getValue()));
    }
  }

  void dropStaging() throws SQLException {
    db.execute("DROP TABLE IF EXISTS " + db.table(staging()));
    saveFields(staging(), Map.of());
  }

  private boolean isGone(String table) throws SQLException {
    return !fields(table).isEmpty() && !db.exists(table);
  }

  /** A checkpoint speaks of rows, so it goes when somebody has dropped them. */
  private void startOver() throws SQLException {
    save(null);
    dropStaging();
    if (isGone(db.target())) {
      saveFields(db.target(), Map.of());
    }
  }

  private void create() throws SQLException {
    if (db.exists(PIPELINES) && db.exists(COLUMNS)) {
      return;
    }
    db.lockCatalog();
    db.execute(
        "CREATE TABLE IF NOT EXISTS %s (table_name text PRIMARY KEY,".formatted(pipelines())
            + " pipeline text NOT NULL, instance text NOT NULL, checkpoint text)");
    db.execute(
        "CREATE TABLE IF NOT EXISTS %s (table_name text, column_name text,"
                .formatted(db.table(COLUMNS))
            + " field text NOT NULL, PRIMARY KEY (table_name, column_name))");
  }

  private String pipelines() {
    return db.table(PIPELINES);
  }
}
