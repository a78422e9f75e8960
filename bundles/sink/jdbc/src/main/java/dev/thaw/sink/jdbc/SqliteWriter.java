package dev.thaw.sink.jdbc;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Row by row through prepared statements: in process there is no round trip to save. */
final class SqliteWriter implements Writer {
  private final Database db;
  private final Layout layout;
  private final String table;
  private final String insert;

  SqliteWriter(Database db, Layout layout) {
    this.db = db;
    this.layout = layout;
    this.table = db.table(layout.table());
    // A table may ask for conflicts to be ignored, or to end the transaction.
    this.insert =
        "INSERT OR ABORT INTO %s (%s) VALUES (%s)"
            .formatted(table, db.names(layout.columns()), db.each(layout.columns(), "?", ", "));
  }

  @Override
  public Step insert(List<@Nullable Object[]> rows) {
    return () -> run(insert, rows);
  }

  @Override
  public Step replace(List<@Nullable Object[]> rows) {
    return () -> run(insert + db.onConflictUpdate(layout), rows);
  }

  @Override
  public Step remove(List<@Nullable Object[]> keys) {
    return () ->
        run(
            "DELETE FROM %s WHERE %s".formatted(table, db.each(layout.match(), "%s = ?", " AND ")),
            keys);
  }

  @Override
  public Step removeCopies(List<Copies> copies) {
    return () -> run("DELETE FROM %s WHERE _rowid_ = ?".formatted(table), find(copies));
  }

  /** SQL finds the candidates, and Java decides, since to SQL 0.0 is -0.0 and may be 0. */
  private List<@Nullable Object[]> find(List<Copies> copies) throws SQLException {
    List<Column> match = layout.match();
    String sql =
        "SELECT _rowid_, %1$s FROM %2$s WHERE (%1$s) IS (%3$s)"
            .formatted(db.names(match), table, db.each(match, "?", ", "));
    List<@Nullable Object[]> doomed = new ArrayList<>();
    try (PreparedStatement find = db.connection.prepareStatement(sql)) {
      for (Copies wanted : copies) {
        db.bindAll(find, wanted.values());
        int limit = doomed.size() + wanted.count();
        try (ResultSet row = find.executeQuery()) {
          while (doomed.size() < limit && row.next()) {
            if (isExactly(row, wanted.values())) {
              doomed.add(new Object[] {row.getLong(1)});
            }
          }
        }
      }
    }
    return doomed;
  }

  private boolean isExactly(ResultSet row, @Nullable Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      if (!Objects.deepEquals(layout.match().get(i).comparable(row.getObject(i + 2)), values[i])) {
        return false;
      }
    }
    return true;
  }

  private void run(String sql, List<@Nullable Object[]> rows) throws SQLException {
    try (PreparedStatement statement = db.connection.prepareStatement(sql)) {
      for (@Nullable Object[] row : rows) {
        db.bindAll(statement, row);
        statement.addBatch();
      }
      statement.executeBatch();
    }
  }
}
