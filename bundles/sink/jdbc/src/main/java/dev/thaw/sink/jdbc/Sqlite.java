package dev.thaw.sink.jdbc;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type.Simple;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** SQLite. A column's declared type only decides its affinity, so most changes of type are free. */
final class Sqlite extends Database {
  /** An identifier, in any of the ways to quote one. */
  private static final String NAME = "(\"[^\"]*\")+|(`[^`]*`)+|('[^']*')+|\\[[^]]*]|[^\\s(]+";

  Sqlite(Connection connection, String label) {
    super(connection, label);
  }

  /** A new file gets a write-ahead log, so that readers and the pipeline never wait for another. */
  @Override
  void configure(boolean readOnly) throws SQLException {
    if (!readOnly && query("PRAGMA page_count", row -> row.getLong(1)).getFirst() == 0) {
      execute("PRAGMA journal_mode = WAL");
    }
    execute("PRAGMA cache_size = -32768");
  }

  @Override
  String locate(String table) throws SQLException {
    String sql = "SELECT name FROM sqlite_schema WHERE type = 'table' AND name = ? COLLATE NOCASE";
    return query(sql, row -> row.getString(1), table).stream().findFirst().orElse(table);
  }

  @Override
  void begin() {}

  @Override
  void lockCatalog() {} // One transaction writes at a time.

  /** In double quotes, a column that is not there would be read as a string. */
  @Override
  String quote(String identifier) {
    return '`' + identifier.replace("`", "``") + '`';
  }

  @Override
  String table(String name) {
    return quote(name);
  }

  @Override
  List<Map.Entry<String, String>> describe(String table) throws SQLException {
    return pairs("SELECT name, type FROM pragma_table_info(?) ORDER BY cid", table);
  }

  @Override
  List<Map.Entry<String, String>> uniqueKeys(String table) throws SQLException {
    return pairs(
        """
        SELECT '', name FROM pragma_table_info(?1) WHERE pk > 0
        UNION ALL
        SELECT l.name, coalesce(i.name, '') FROM pragma_index_list(?1) l, pragma_index_info(l.name) i
        WHERE l.`unique` AND NOT l.partial
        """,
        table);
  }

  /** A primary key that has no index is the row's number. */
  @Override
  boolean generates(String table, String column) throws SQLException {
    String sql =
        """
        SELECT 1 FROM pragma_table_info(?1) WHERE name = ?2 AND (dflt_value NOTNULL
          OR NOT EXISTS (SELECT 1 FROM pragma_index_list(?1) WHERE origin = 'pk'))
        """;
    return !query(sql, _ -> true, table, column).isEmpty();
  }

  @Override
  List<String> indexes(String table) throws SQLException {
    return query("SELECT name FROM pragma_index_list(?)", row -> row.getString(1), table);
  }

  /** Floats get no type: REAL would turn -0.0 into 0.0. */
  @Override
  String typeOf(Field field) {
    return switch (field.type()) {
      case Simple.BOOLEAN, Simple.INT, Simple.LONG -> "INTEGER";
      case Simple.FLOAT, Simple.DOUBLE -> "";
      case Simple.BYTES -> "BLOB";
      default -> Column.isUntyped(field) ? "" : "TEXT";
    };
  }

  @Override
  Optional<Codec> codec(Field field, String sqlType) {
    return Optional.of(Affinity.of(sqlType));
  }

  @Override
  boolean clash(String name, String other) {
    return name.length() == other.length() && asciiLower(name).equals(asciiLower(other));
  }

  private static String asciiLower(String name) {
    StringBuilder lower = new StringBuilder();
    name.chars().forEach(c -> lower.append((char) (c < 128 ? Character.toLowerCase(c) : c)));
    return lower.toString();
  }

  @Override
  void addColumn(String table, Column column, @Nullable Object value) throws SQLException {
    String name = quote(column.name());
    execute("ALTER TABLE %s ADD COLUMN %s %s".formatted(table(table), name, column.sqlType()));
    if (value != null) {
      execute("UPDATE %s SET %s = ?".formatted(table(table), name), value);
    }
  }

  /** Only a column of Iceberg's type "unknown" changes its affinity, and that holds no value. */
  @Override
  void changeType(String table, String column, String from, String to) throws SQLException {
    dropMatchIndexes(table);
    execute("ALTER TABLE %s DROP COLUMN %s".formatted(table(table), quote(column)));
    execute("ALTER TABLE %s ADD COLUMN %s %s".formatted(table(table), quote(column), to));
  }

  /** SQLite keeps a table's definition as text, which starts with these words and its name. */
  @Override
  void createLike(String table, String model) throws SQLException {
    String sql = "SELECT sql FROM sqlite_schema WHERE type = 'table' AND name = ?";
    for (String definition : query(sql, row -> row.getString(1), model)) {
      execute(
          "CREATE TABLE "
              + table(table)
              + definition.replaceFirst("^CREATE TABLE (" + NAME + ")", ""));
    }
    String indexes =
        """
        SELECT name, sql FROM sqlite_schema
        WHERE type = 'index' AND tbl_name = ? COLLATE NOCASE AND sql LIKE 'CREATE UNIQUE %'
        """;
    String head = "(?i)^CREATE UNIQUE INDEX\\s*(%1$s)\\s*ON\\s*(%1$s)".formatted(NAME);
    for (Map.Entry<String, String> index : pairs(indexes, model)) {
      execute(
          "CREATE UNIQUE INDEX %s ON %s %s"
              .formatted(
                  ownName("unique", index.getKey()),
                  table(table),
                  index.getValue().replaceFirst(head, "")));
    }
  }

  @Override
  boolean keysAfterLoad() {
    return false; // A primary key cannot be added later.
  }

  @Override
  void addKey(String table, List<Column> key) throws SQLException {
    String name = ownName("key", table + names(key));
    execute("CREATE UNIQUE INDEX %s ON %s (%s)".formatted(name, table(table), names(key)));
  }

  @Override
  String matchIndex(List<Column> columns) {
    return names(columns);
  }

  @Override
  Writer writer(Layout layout) {
    return new SqliteWriter(this, layout);
  }

  @Override
  boolean mayOverlap(Layout layout) {
    return false;
  }

  @Override
  String storage(Layout layout) {
    return "";
  }

  @Override
  String stored(Column column) {
    return quote(column.name());
  }

  @Override
  void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
    statement.setObject(index, value);
  }
}
