package dev.thaw.lookup.jdbc;

import dev.thaw.lookup.Key;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between databases. */
sealed interface Dialect permits Sqlite, Postgres {
  Connection connect() throws SQLException;

  /** A table's columns, in order. Throws if there is no such table. */
  List<Column> columns(Connection connection, String table) throws SQLException;

  /** A query for this many keys. It gives a key's number, from 1, and then the columns. */
  String query(String table, List<Column> key, List<Column> columns, int keys);

  void bind(PreparedStatement query, List<Column> key, List<Key> keys) throws SQLException;

  @Nullable Object value(ResultSet row, int index, Column column) throws SQLException;

  default boolean canHold(Key key) {
    return true;
  }

  /** Whether a query failed on a value, as a key that is no member of an enum makes it. */
  default boolean isBadValue(SQLException failure) {
    return false;
  }

  /** Stops the query of a connection whose thread was interrupted. */
  default void abandon(Connection connection) throws SQLException {}
}
