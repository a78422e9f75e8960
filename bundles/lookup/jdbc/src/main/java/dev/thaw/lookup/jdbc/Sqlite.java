package dev.thaw.lookup.jdbc;

import static java.util.stream.Collectors.joining;

import dev.thaw.base.Names;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.format.Json;
import dev.thaw.lookup.Key;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;

/** SQLite, which types values and not columns: any column may hold a number, text or bytes. */
final class Sqlite implements Dialect {
  static final String PREFIX = "jdbc:sqlite:";
  private static final int STEPS_BETWEEN_CHECKS = 100_000;

  private final Path file;
  private final String options;

  Sqlite(Settings settings) {
    String[] parts = settings.required("url").substring(PREFIX.length()).split("\\?", 2);
    file = settings.directory().resolve(parts[0].replaceFirst("^file:", ""));
    options = parts.length == 1 ? "" : "?" + parts[1];
  }

  @Override
  public Connection connect() throws SQLException {
    if (!Files.isRegularFile(file)) {
      throw new ThawException("There is no database file " + file + ".");
    }
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(true);
    config.setBusyTimeout(0);
    Connection connection = config.createConnection(PREFIX + file + options);
    ProgressHandler.setHandler(connection, STEPS_BETWEEN_CHECKS, new StopWhenInterrupted());
    return connection;
  }

  @Override
  public List<Column> columns(Connection connection, String table) throws SQLException {
    List<Column> columns = new ArrayList<>();
    try (PreparedStatement query =
        connection.prepareStatement(
            """
            SELECT name, type, pk,
              EXISTS (SELECT 1 FROM sqlite_schema WHERE type = 'view' AND name = ?1 COLLATE NOCASE)
            FROM pragma_table_xinfo(?1) WHERE hidden <> 1
            """)) {
      query.setString(1, table);
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          String reported = rows.getString(2).toUpperCase(Locale.ROOT);
          // A view reports BLOB for a column of no type, or of several.
          String declared = rows.getBoolean(4) && reported.equals("BLOB") ? "" : reported;
          columns.add(
              new Column(
                  rows.getString(1), declared, Simple.ANY, keyType(declared), rows.getInt(3)));
        }
      }
    }
    if (columns.isEmpty()) {
      throw new ThawException(
          "%s has no table %s. %s"
              .formatted(file, table, Names.suggest(table, tables(connection))));
    }
    return columns;
  }

  @Override
  public String query(String table, List<Column> key, List<Column> columns, int keys) {
    String parts = ",?".repeat(key.size());
    // No CROSS JOIN: where the key has no index, the planner must be free to scan the table once.
    return "SELECT k.column1, %s FROM (VALUES %s) AS k JOIN %s AS t ON %s"
        .formatted(
            columns.stream().map(column -> "t." + quote(column.name())).collect(joining(", ")),
            IntStream.rangeClosed(1, keys)
                .mapToObj(n -> "(" + n + parts + ")")
                .collect(joining(",")),
            quote(table),
            IntStream.range(0, key.size())
                .mapToObj(i -> matches(key.get(i), "k.column" + (i + 2)))
                .collect(joining(" AND ")));
  }

  @Override
  public void bind(PreparedStatement query, List<Column> key, List<Key> keys) throws SQLException {
    int parameter = 1;
    for (Key wanted : keys) {
      for (Object part : wanted.parts()) {
        query.setObject(parameter++, stored(part));
      }
    }
  }

  @Override
  public @Nullable Object value(ResultSet row, int index, Column column) throws SQLException {
    Object value = row.getObject(index);
    return value instanceof Integer small ? Long.valueOf(small.longValue()) : value;
  }

  /** By the rules of "Determination Of Column Affinity" in SQLite's manual. */
  private static Simple keyType(String declared) {
    if (declared.contains("INT")) {
      return Simple.LONG;
    }
    if (declared.matches("(?s).*(CHAR|CLOB|TEXT).*")) {
      return Simple.STRING;
    }
    if (declared.contains("BLOB")) {
      return Simple.BYTES;
    }
    if (declared.matches("(?s).*(REAL|FLOA|DOUB).*")) {
      return Simple.DOUBLE;
    }
    return declared.startsWith("BOOL") ? Simple.BOOLEAN : Simple.ANY;
  }

  /** A column with no type converts nothing, so "7" is looked for as text and as a number. */
  private static String matches(Column column, String part) {
    if (column.declared().matches("(?s).*(DATE|TIME).*")) {
      return "t.%s IN (%s, %s, %s)"
          .formatted(quote(column.name()), part, respelled(part, ' '), respelled(part, 'T'));
    }
    String text = "CAST(" + part + " AS TEXT)";
    String number = "CAST(" + part + " AS NUMERIC)";
    return "t."
        + quote(column.name())
        + (column.declared().isEmpty() || column.declared().equals("ANY")
            ? " IN (%s, %s, iif(CAST(%s AS TEXT) = %s, %s, NULL))"
                .formatted(part, text, number, text, number)
            : " = " + part);
  }

  /** SQLite's functions put a space between date and time, and ISO 8601 a T. */
  private static String respelled(String part, char separator) {
    return "iif(%1$s GLOB '????-??-??[ T]??:*', substr(%1$s, 1, 10) || '%2$c' || substr(%1$s, 12), NULL)"
        .formatted(part, separator);
  }

  private static @Nullable Object stored(@Nullable Object part) {
    return switch (part) {
      case null -> null;
      case Long _, Integer _, Double _, Boolean _, byte[] _ -> part;
      default -> Json.plain(part);
    };
  }

  /** In backticks, since SQLite takes an unknown name in double quotes for a string. */
  private static String quote(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  private static List<String> tables(Connection connection) throws SQLException {
    List<String> names = new ArrayList<>();
    try (PreparedStatement query =
            connection.prepareStatement(
                "SELECT name FROM sqlite_schema WHERE type IN ('table', 'view') ORDER BY name");
        ResultSet rows = query.executeQuery()) {
      while (rows.next()) {
        names.add(rows.getString(1));
      }
    }
    return names;
  }

  private static final class StopWhenInterrupted extends ProgressHandler {
    @Override
    protected int progress() {
      return Thread.currentThread().isInterrupted() ? 1 : 0;
    }
  }
}
