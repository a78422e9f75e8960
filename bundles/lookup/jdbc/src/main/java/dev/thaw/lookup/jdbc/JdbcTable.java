package dev.thaw.lookup.jdbc;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Matches;
import dev.thaw.lookup.Store;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a batch with one query. */
record JdbcTable(
    Dialect dialect, Connections connections, String name, List<Column> key, List<Column> columns)
    implements Store.Table {
  private static final int BATCH = 1_000;

  @Override
  public Layout layout() {
    return new Layout(
        key.stream().map(column -> Field.of(column.name(), column.keyType())).toList(),
        new Type.Struct(columns.stream().map(c -> Field.of(c.name(), c.type())).toList()));
  }

  @Override
  public int batchLimit() {
    return BATCH;
  }

  @Override
  public boolean canHold(Key wanted) {
    return dialect.canHold(wanted);
  }

  @Override
  public void read(List<Key> keys, Store.Answers answers) throws SQLException {
    read(keys, 0, answers);
  }

  /** Runs the query on a key of nulls, which finds nothing but needs every permission. */
  void checkAccess() throws SQLException {
    connections.use(connection -> select(connection, List.of(Key.of(new Object[key.size()])), 0));
  }

  /** Halves a batch that one value has failed, until that value's key fails alone. */
  private void read(List<Key> keys, int first, Store.Answers answers) throws SQLException {
    try {
      connections.use(connection -> select(connection, keys, first)).answer(answers);
    } catch (SQLException e) {
      if (!dialect.isBadValue(e)) {
        throw e;
      }
      int half = keys.size() / 2;
      if (half == 0) {
        answers.reject(first, e);
      } else {
        read(keys.subList(0, half), first, answers);
        read(keys.subList(half, keys.size()), first + half, answers);
      }
    }
  }

  private Matches select(Connection connection, List<Key> keys, int first) throws SQLException {
    Matches matches = new Matches();
    try (PreparedStatement query =
        connection.prepareStatement(dialect.query(name, key, columns, keys.size()))) {
      dialect.bind(query, key, keys);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          int index = first + rows.getInt(1) - 1;
          try {
            matches.add(index, row(rows));
          } catch (ThawException e) {
            matches.reject(index, e);
          }
        }
      }
    }
    return matches;
  }

  private Map<String, @Nullable Object> row(ResultSet rows) throws SQLException {
    Map<String, @Nullable Object> row = LinkedHashMap.newLinkedHashMap(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      row.put(columns.get(i).name(), dialect.value(rows, i + 2, columns.get(i)));
    }
    return row;
  }
}
