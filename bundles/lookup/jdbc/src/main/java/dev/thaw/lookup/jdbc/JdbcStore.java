package dev.thaw.lookup.jdbc;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.lookup.Columns;
import dev.thaw.lookup.Store;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;

/** A database, and the names of what to read from it. */
final class JdbcStore implements Store {
  private final Dialect dialect;
  private final Settings settings;
  private final String table;
  private final Connections connections;

  JdbcStore(Dialect dialect, Settings settings) {
    this.dialect = dialect;
    this.settings = settings;
    this.table = settings.required("table");
    this.connections = new Connections(dialect);
  }

  @Override
  public Table describe() throws SQLException {
    Columns<Column> all =
        new Columns<>(table, connections.use(c -> dialect.columns(c, table)), Column::name);
    JdbcTable found =
        new JdbcTable(dialect, connections, table, key(all), all.chosen(settings.list("columns")));
    found.checkAccess();
    return found;
  }

  @Override
  public void close() {
    connections.close();
  }

  private List<Column> key(Columns<Column> columns) {
    if (!settings.list("key").isEmpty()) {
      return columns.chosen(settings.list("key"));
    }
    List<Column> primary =
        columns.all().stream()
            .filter(column -> column.primary() > 0)
            .sorted(Comparator.comparingInt(Column::primary))
            .toList();
    if (primary.isEmpty()) {
      throw new ThawException(
          table + " has no primary key, so " + settings.label("key") + " is required.");
    }
    return primary;
  }
}
