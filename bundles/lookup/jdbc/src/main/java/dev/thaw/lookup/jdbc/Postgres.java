package dev.thaw.lookup.jdbc;

import static java.util.stream.Collectors.joining;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.format.Json;
import dev.thaw.lookup.Key;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.core.BaseConnection;

/** PostgreSQL. Each part of the keys is one array, so every batch has the same statement. */
final class Postgres implements Dialect {
  static final String PREFIX = "jdbc:postgresql:";

  /** Domains are followed to their base types, whose lengths are dropped: a cast must not cut. */
  private static final String COLUMNS =
      """
      WITH RECURSIVE c(owner, number, name, type) AS (
        SELECT attrelid, attnum, attname, atttypid FROM pg_attribute
        WHERE attrelid = ?::text::regclass AND attnum > 0 AND NOT attisdropped
        UNION ALL
        SELECT owner, number, name, typbasetype FROM c JOIN pg_type t ON t.oid = type AND typtype = 'd')
      SELECT name, format_type(type, -1),
        (SELECT array_position(conkey, number) FROM pg_constraint WHERE conrelid = owner AND contype = 'p')
      FROM c JOIN pg_type t ON t.oid = type AND typtype <> 'd' ORDER BY number
      """;

  private final String url;
  private final Properties properties = new Properties();

  Postgres(Settings settings) {
    url = settings.required("url");
    // The driver logs the whole of a URL with a wrong shape, password and all.
    if (!url.matches(PREFIX + "(//[^/@?]*/)?[^/?]*(\\?.*)?")
        || Driver.parseURL(url, null) == null) {
      throw new ThawException(
          "The setting %s must look like %s//HOST:PORT/DATABASE?user=NAME."
              .formatted(settings.label("url"), PREFIX));
    }
    properties.setProperty("ApplicationName", "thaw");
    properties.setProperty("cancelSignalTimeout", "1");
    settings.text("user").ifPresent(user -> properties.setProperty("user", user));
    settings.text("password").ifPresent(password -> properties.setProperty("password", password));
  }

  @Override
  public Connection connect() throws SQLException {
    return Objects.requireNonNull(new Driver().connect(url, properties));
  }

  @Override
  public List<Column> columns(Connection connection, String table) throws SQLException {
    List<Column> columns = new ArrayList<>();
    try (PreparedStatement query = connection.prepareStatement(COLUMNS)) {
      query.setString(1, qualified(table));
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          columns.add(PostgresTypes.column(rows.getString(1), rows.getString(2), rows.getInt(3)));
        }
      }
    }
    return columns;
  }

  @Override
  public String query(String table, List<Column> key, List<Column> columns, int keys) {
    return "SELECT k.n, %s FROM unnest(%s) WITH ORDINALITY AS k(%s, n) JOIN %s AS t ON %s"
        .formatted(
            columns.stream()
                .map(column -> "t." + quote(column.name()) + PostgresTypes.cast(column))
                .collect(joining(", ")),
            each(key, ", ", _ -> "?::text[]"),
            each(key, ", ", i -> "p" + i),
            qualified(table),
            each(
                key,
                " AND ",
                i ->
                    "t." + quote(key.get(i).name()) + " = k.p" + i + "::" + key.get(i).declared()));
  }

  @Override
  public void bind(PreparedStatement query, List<Column> key, List<Key> keys) throws SQLException {
    for (int part = 0; part < key.size(); part++) {
      @Nullable String[] texts = new String[keys.size()];
      for (int i = 0; i < texts.length; i++) {
        texts[i] = text(keys.get(i).get(part));
      }
      query.setArray(part + 1, query.getConnection().createArrayOf("text", texts));
    }
  }

  @Override
  public @Nullable Object value(ResultSet row, int index, Column column) throws SQLException {
    return PostgresTypes.value(row, index, column);
  }

  @Override
  public boolean canHold(Key key) {
    return key.parts().stream().noneMatch(part -> part instanceof String s && s.indexOf(0) >= 0);
  }

  /** Class 22 is "data exception". */
  @Override
  public boolean isBadValue(SQLException failure) {
    return String.valueOf(failure.getSQLState()).startsWith("22");
  }

  /** The interrupt closed the socket, which a backend that waits for a lock does not notice. */
  @Override
  public void abandon(Connection connection) throws SQLException {
    ((BaseConnection) connection).getQueryExecutor().sendQueryCancel();
  }

  private static @Nullable String text(@Nullable Object part) {
    return switch (part) {
      case null -> null;
      case Long _, Integer _ -> part.toString();
      case byte[] bytes -> "\\x" + HexFormat.of().formatHex(bytes);
      default -> Json.plain(part);
    };
  }

  private static String each(List<Column> key, String separator, IntFunction<String> text) {
    return IntStream.range(0, key.size()).mapToObj(text).collect(joining(separator));
  }

  private static String qualified(String table) {
    return Arrays.stream(table.split("\\.", 2)).map(Postgres::quote).collect(joining("."));
  }

  private static String quote(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }
}
