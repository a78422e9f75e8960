package dev.thaw.sink.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.thaw.firehose.Field;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A connection, the table that it is for, and all that differs between kinds of database. */
abstract sealed class Database implements AutoCloseable permits Sqlite, Postgres {
  /** What {@link #uniqueKeys} calls the primary key. */
  static final String PRIMARY = "";

  final Connection connection;
  private final String label;
  private String target = "";

  Database(Connection connection, String label) {
    this.connection = connection;
    this.label = label;
  }

  /** Readies the connection for transactions on a table, given as its user wrote it. */
  final void prepare(String table, boolean readOnly) throws SQLException {
    configure(readOnly);
    connection.setAutoCommit(false);
    target = locate(table);
    commit();
  }

  /** The name of the user's table. Thaw's own tables stand beside it. */
  final String target() {
    return target;
  }

  @Override
  public final String toString() {
    return "the table " + target + " in " + label;
  }

  abstract void configure(boolean readOnly) throws SQLException;

  /** The name of a table as the database has it, or would. */
  abstract String locate(String table) throws SQLException;

  /** Called first in each transaction. */
  abstract void begin() throws SQLException;

  /** Keeps others from creating Thaw's tables until the transaction ends. */
  abstract void lockCatalog() throws SQLException;

  abstract String quote(String identifier);

  /** A table's name as a statement has it. */
  abstract String table(String name);

  /** The name and the type of each column; none if there is no such table. */
  abstract List<Map.Entry<String, String>> describe(String table) throws SQLException;

  /** Each column of each unique key, after the name of the key or {@link #PRIMARY}. */
  abstract List<Map.Entry<String, String>> uniqueKeys(String table) throws SQLException;

  /** Whether the database gives a column of the primary key a value when an insert has none. */
  abstract boolean generates(String table, String column) throws SQLException;

  abstract List<String> indexes(String table) throws SQLException;

  /** The type that a new column has for a field. */
  abstract String typeOf(Field field);

  /** How a column of a type holds a field; empty if it would change the field's values. */
  abstract Optional<Codec> codec(Field field, String sqlType);

  /** Whether one table cannot have columns of both names. */
  abstract boolean clash(String name, String other);

  /** Adds a column that has an encoded value in the rows that are there. */
  abstract void addColumn(String table, Column column, @Nullable Object value) throws SQLException;

  abstract void changeType(String table, String column, String from, String to) throws SQLException;

  /** Creates an empty table with the columns, checks and unique indexes of another. */
  abstract void createLike(String table, String model) throws SQLException;

  /** Whether a load should run with no key, and get it at the end. */
  abstract boolean keysAfterLoad();

  abstract void addKey(String table, List<Column> key) throws SQLException;

  /** What to index so that {@link Writer#removeCopies} finds a row by these columns. */
  abstract String matchIndex(List<Column> columns);

  abstract Writer writer(Layout layout);

  /** Whether a server does the work, on a table with no rule that an encoded row could break. */
  abstract boolean mayOverlap(Layout layout) throws SQLException;

  /** What follows the columns in the definition of a new table. */
  abstract String storage(Layout layout);

  /** An expression that reads a column in the form that its codec encodes to. */
  abstract String stored(Column column);

  /** Binds a value that a codec has encoded. */
  abstract void bind(PreparedStatement statement, int index, @Nullable Object value)
      throws SQLException;

  final Map<String, String> columns(String table) throws SQLException {
    Map<String, String> types = new LinkedHashMap<>();
    describe(table).forEach(column -> types.put(column.getKey(), column.getValue()));
    return types;
  }

  /** Indexes a table with no key for its deletes. One that is only appended to never needs it. */
  final void indexForDeletes(Layout layout) throws SQLException {
    String indexed = matchIndex(layout.match());
    String name = ownName("match", layout.table() + indexed);
    if (!indexes(layout.table()).contains(name)) {
      dropMatchIndexes(layout.table());
      execute("CREATE INDEX %s ON %s (%s)".formatted(name, table(layout.table()), indexed));
    }
  }

  final void dropMatchIndexes(String table) throws SQLException {
    for (String index : indexes(table)) {
      if (index.startsWith("thaw_match_")) {
        execute("DROP INDEX " + table(index));
      }
    }
  }

  /** The clause that turns an insert into an upsert. */
  final String onConflictUpdate(Layout layout) {
    String updates = each(layout.values(), "%1$s = excluded.%1$s", ", ");
    return " ON CONFLICT (%s) DO %s"
        .formatted(names(layout.match()), updates.isEmpty() ? "NOTHING" : "UPDATE SET " + updates);
  }

  final boolean exists(String table) throws SQLException {
    return !columns(table).isEmpty();
  }

  final String names(List<Column> columns) {
    return each(columns, "%1$s", ", ");
  }

  /** A pattern filled with each column's quoted name, and joined. */
  final String each(List<Column> columns, String pattern, String separator) {
    return columns.stream()
        .map(c -> pattern.formatted(quote(c.name())))
        .collect(joining(separator));
  }

  /** Runs statements, and returns how many rows they changed. */
  final int execute(String sql, @Nullable Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bindAll(statement, values);
      statement.execute();
      int changed = 0;
      for (; statement.getUpdateCount() >= 0; statement.getMoreResults()) {
        changed += statement.getUpdateCount();
      }
      return changed;
    }
  }

  interface Reader<T> {
    T read(ResultSet row) throws SQLException;
  }

  interface Visitor {
    void visit(ResultSet row) throws SQLException;
  }

  final <T> List<T> query(String sql, Reader<T> reader, @Nullable Object... values)
      throws SQLException {
    List<T> results = new ArrayList<>();
    scan(sql, row -> results.add(reader.read(row)), values);
    return results;
  }

  /** The rows of a query that has two columns of text. */
  final List<Map.Entry<String, String>> pairs(String sql, @Nullable Object... values)
      throws SQLException {
    return query(sql, row -> Map.entry(row.getString(1), row.getString(2)), values);
  }

  /** Streams a result of any size. */
  final void scan(String sql, Visitor visitor, @Nullable Object... values) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      statement.setFetchSize(1_000);
      bindAll(statement, values);
      try (ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          visitor.visit(rows);
        }
      }
    }
  }

  final void bindAll(PreparedStatement statement, @Nullable Object[] values) throws SQLException {
    for (int i = 0; i < values.length; i++) {
      bind(statement, i + 1, values[i]);
    }
  }

  final void commit() throws SQLException {
    connection.commit();
  }

  /** A name for an object of Thaw's own, short enough for any database. */
  static String ownName(String kind, String subject) {
    String hash = UUID.nameUUIDFromBytes(subject.getBytes(UTF_8)).toString().substring(0, 13);
    return "thaw_" + kind + "_" + hash.replace("-", "");
  }

  /** Cuts a connection that another thread is using. The server rolls back. */
  final void abort() {
    try (connection) {
      connection.abort(Runnable::run);
    } catch (SQLException _) {
      // It is cut already.
    }
  }

  @Override
  public final void close() {
    try (connection) {
      connection.rollback();
    } catch (SQLException _) {
      // The connection is gone, and its transaction with it.
    }
  }
}
