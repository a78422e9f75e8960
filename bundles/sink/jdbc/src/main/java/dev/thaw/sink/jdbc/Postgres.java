package dev.thaw.sink.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** PostgreSQL. A value is bound with no type, so that the server reads it as its column's. */
final class Postgres extends Database {
  private static final int LONGEST_NAME = 63;

  /**
   * Local to the transaction, since a pool lends the session to others. The time limit makes a held
   * lock an outage, and the probes free the locks of a client that has vanished.
   */
  private static final String SETTINGS =
      """
      SET LOCAL lock_timeout = '10s'; SET LOCAL TimeZone = 'UTC'; SET LOCAL bytea_output = hex;
      SET LOCAL extra_float_digits = 3; SET LOCAL jit = off; SET LOCAL tcp_keepalives_idle = 20;
      SET LOCAL tcp_keepalives_interval = 5; SET LOCAL tcp_keepalives_count = 4
      """;

  private String schema = "";

  Postgres(Connection connection, String label) {
    super(connection, label);
  }

  @Override
  void configure(boolean readOnly) throws SQLException {
    connection.setReadOnly(readOnly);
    connection.setTransactionIsolation(
        readOnly ? Connection.TRANSACTION_REPEATABLE_READ : Connection.TRANSACTION_READ_COMMITTED);
  }

  @Override
  String locate(String table) throws SQLException {
    int dot = table.indexOf('.');
    String name = table.substring(dot + 1);
    String sql =
        """
        SELECT coalesce((SELECT nspname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
                         WHERE c.oid = to_regclass(?)), current_schema(), 'public')
        """;
    schema =
        dot < 0
            ? query(sql, row -> row.getString(1), quote(name)).getFirst()
            : table.substring(0, dot);
    return name;
  }

  @Override
  void begin() throws SQLException {
    execute(SETTINGS);
  }

  @Override
  void lockCatalog() throws SQLException {
    execute("SELECT pg_advisory_xact_lock(hashtext('thaw_pipelines'))");
  }

  @Override
  String quote(String identifier) {
    if (identifier.getBytes(UTF_8).length > LONGEST_NAME) {
      throw new ThawException(
          "Cannot use the name %s in PostgreSQL, which would cut it to %d bytes."
              .formatted(identifier, LONGEST_NAME));
    }
    return '"' + identifier.replace("\"", "\"\"") + '"';
  }

  @Override
  String table(String name) {
    return quote(schema) + "." + quote(name);
  }

  @Override
  List<Map.Entry<String, String>> describe(String table) throws SQLException {
    return pairs(
        """
        SELECT attname, CASE typtype WHEN 'd' THEN format_type(typbasetype, typtypmod)
                                     ELSE format_type(atttypid, atttypmod) END
        FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
        WHERE attrelid = to_regclass(?) AND attnum > 0 AND NOT attisdropped ORDER BY attnum
        """,
        table(table));
  }

  @Override
  List<Map.Entry<String, String>> uniqueKeys(String table) throws SQLException {
    return pairs(
        """
        SELECT CASE WHEN indisprimary THEN '' ELSE indexrelid::text END, attname
        FROM pg_index JOIN pg_attribute
          ON attrelid = indrelid AND attnum = ANY (indkey[0:indnkeyatts - 1])
        WHERE indrelid = to_regclass(?) AND indisunique AND indisvalid AND indimmediate
          AND indpred IS NULL AND indexprs IS NULL
        """,
        table(table));
  }

  @Override
  boolean generates(String table, String column) throws SQLException {
    String sql =
        """
        SELECT 1 FROM pg_attribute
        WHERE attrelid = to_regclass(?) AND attname = ? AND (atthasdef OR attidentity <> '')
        """;
    return !query(sql, _ -> true, table(table), column).isEmpty();
  }

  @Override
  List<String> indexes(String table) throws SQLException {
    String sql = "SELECT indexname FROM pg_indexes WHERE schemaname = ? AND tablename = ?";
    return query(sql, row -> row.getString(1), schema, table);
  }

  @Override
  String typeOf(Field field) {
    return PostgresTypes.of(field);
  }

  @Override
  Optional<Codec> codec(Field field, String sqlType) {
    return PostgresTypes.holds(sqlType, field)
        ? Optional.of(PostgresText.of(field, sqlType))
        : Optional.empty();
  }

  @Override
  boolean clash(String name, String other) {
    return name.equals(other);
  }

  /** A constant default costs no rewrite of the table, but a statement cannot bind it. */
  @Override
  void addColumn(String table, Column column, @Nullable Object value) throws SQLException {
    String alter = "ALTER TABLE " + table(table);
    String name = quote(column.name());
    String literal =
        query("SELECT quote_nullable(?::text)", row -> row.getString(1), value).getFirst();
    execute("%s ADD COLUMN %s %s DEFAULT %s".formatted(alter, name, column.sqlType(), literal));
    execute("%s ALTER COLUMN %s DROP DEFAULT".formatted(alter, name));
  }

  @Override
  void changeType(String table, String column, String from, String to) throws SQLException {
    dropMatchIndexes(table);
    execute(
        "ALTER TABLE %1$s ALTER COLUMN %2$s TYPE %3$s USING %2$s%4$s::%3$s"
            .formatted(table(table), quote(column), to, from.equals("json") ? "::text" : ""));
  }

  @Override
  void createLike(String table, String model) throws SQLException {
    execute(
        "CREATE TABLE %s (LIKE %s INCLUDING DEFAULTS INCLUDING CONSTRAINTS INCLUDING IDENTITY INCLUDING GENERATED)"
            .formatted(table(table), table(model)));
    // A primary key alone comes after the load. Beside others it tells a repeat from a rejection.
    String indexes =
        """
        SELECT pg_get_indexdef(indexrelid) FROM pg_index i
        WHERE indrelid = to_regclass(?) AND indisunique AND indisvalid AND indimmediate
          AND EXISTS (SELECT FROM pg_index WHERE indrelid = i.indrelid AND indisunique AND NOT indisprimary)
        """;
    for (String definition : query(indexes, row -> row.getString(1), table(model))) {
      String method = definition.replaceFirst("^(\"[^\"]*\"|[^\"])*? USING ", "");
      execute("CREATE UNIQUE INDEX ON %s USING %s".formatted(table(table), method));
    }
  }

  @Override
  boolean keysAfterLoad() {
    return true; // Sorting once is far cheaper than a descent of the index for each row.
  }

  @Override
  void addKey(String table, List<Column> key) throws SQLException {
    boolean hasPrimary = uniqueKeys(table).stream().anyMatch(part -> part.getKey().equals(PRIMARY));
    execute(
        "ALTER TABLE %s ADD %s (%s)"
            .formatted(table(table), hasPrimary ? "UNIQUE" : "PRIMARY KEY", names(key)));
  }

  @Override
  String matchIndex(List<Column> columns) {
    return PostgresWriter.hash(columns, column -> quote(column.name()));
  }

  @Override
  Writer writer(Layout layout) {
    return new PostgresWriter(this, layout);
  }

  @Override
  boolean mayOverlap(Layout layout) throws SQLException {
    String sql =
        """
        SELECT 1 FROM pg_class c
        WHERE oid = to_regclass(?) AND relkind = 'r' AND relchecks = 0 AND NOT relhastriggers
          AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = c.oid AND NOT indisprimary
                                                 AND (indisunique OR indisexclusion))
          AND (SELECT count(*) FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND attnotnull) <= ?
        """;
    int required = layout.keyed() ? layout.match().size() : 0;
    return layout.columns().stream()
            .allMatch(column -> column.sqlType().equals(typeOf(column.field())))
        && !query(sql, _ -> true, table(layout.table()), required).isEmpty();
  }

  /** With room in its page, an update need not touch the index. */
  @Override
  String storage(Layout layout) {
    return layout.keyed() ? " WITH (fillfactor = 90)" : "";
  }

  @Override
  String stored(Column column) {
    return quote(column.name()) + "::text";
  }

  @Override
  void bind(PreparedStatement statement, int index, @Nullable Object value) throws SQLException {
    if (value instanceof Object[]) {
      statement.setObject(index, value);
    } else {
      statement.setObject(index, value == null ? null : value.toString(), Types.OTHER);
    }
  }
}
