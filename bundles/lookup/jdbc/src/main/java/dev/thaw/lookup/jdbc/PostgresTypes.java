package dev.thaw.lookup.jdbc;

import static java.util.Map.entry;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.JsonColumn;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** PostgreSQL's types as Thaw's. One with no counterpart, such as an enum or a range, is text. */
final class PostgresTypes {
  private static final Map<String, Simple> KNOWN =
      Map.ofEntries(
          entry("boolean", Simple.BOOLEAN),
          entry("smallint", Simple.INT),
          entry("integer", Simple.INT),
          entry("bigint", Simple.LONG),
          entry("real", Simple.FLOAT),
          entry("double precision", Simple.DOUBLE),
          entry("numeric", Simple.NUMBER),
          entry("text", Simple.STRING),
          entry("character varying", Simple.STRING),
          entry("bpchar", Simple.STRING),
          entry("bytea", Simple.BYTES),
          entry("uuid", Simple.UUID),
          entry("date", Simple.DATE),
          entry("time without time zone", Simple.TIME),
          entry("timestamp without time zone", Simple.TIMESTAMP),
          entry("timestamp with time zone", Simple.TIMESTAMP_TZ),
          entry("json", Simple.ANY),
          entry("jsonb", Simple.ANY));

  private PostgresTypes() {}

  /** An array's type does not fix its dimensions, so its elements may be lists again. */
  static Column column(String name, String declared, int primary) {
    if (isArray(declared)) {
      return new Column(name, declared, new Type.ListOf(Simple.ANY), Simple.STRING, primary);
    }
    Simple type = KNOWN.getOrDefault(declared, Simple.STRING);
    return new Column(name, declared, type, type, primary);
  }

  /** What follows a column in a query, to have the server spell what the driver cannot. */
  static String cast(Column column) {
    if (KNOWN.containsKey(element(column.declared()))) {
      return "";
    }
    return isArray(column.declared()) ? "::text[]" : "::text";
  }

  static @Nullable Object value(ResultSet row, int index, Column column) throws SQLException {
    return column.type() instanceof Simple type
        ? scalar(row, index, type, column)
        : list(row.getArray(index), column);
  }

  private static @Nullable List<@Nullable Object> list(@Nullable Array array, Column column)
      throws SQLException {
    if (array == null) {
      return null;
    }
    Simple type = KNOWN.getOrDefault(element(column.declared()), Simple.STRING);
    List<@Nullable Object> list = new ArrayList<>();
    try (ResultSet items = array.getResultSet()) {
      while (items.next()) {
        boolean nested = items.getMetaData().getColumnType(2) == Types.ARRAY;
        list.add(nested ? list(items.getArray(2), column) : scalar(items, 2, type, column));
      }
    }
    return list;
  }

  private static @Nullable Object scalar(ResultSet row, int index, Simple type, Column column)
      throws SQLException {
    return switch (type) {
      case STRING -> row.getString(index);
      case DATE -> row.getObject(index, LocalDate.class);
      case TIME -> row.getObject(index, LocalTime.class);
      case TIMESTAMP -> row.getObject(index, LocalDateTime.class);
      case TIMESTAMP_TZ ->
          Optional.ofNullable(row.getObject(index, OffsetDateTime.class))
              .map(OffsetDateTime::toInstant)
              .orElse(null);
      case ANY -> Optional.ofNullable(row.getString(index)).map(JsonColumn::parse).orElse(null);
      case NUMBER -> number(row.getObject(index), column);
      default -> row.getObject(index);
    };
  }

  private static @Nullable Object number(@Nullable Object value, Column column) {
    if (value == null || value instanceof BigDecimal) {
      return value;
    }
    throw new ThawException(
        "The numeric column %s holds %s, which is no decimal number."
            .formatted(column.name(), value));
  }

  private static boolean isArray(String declared) {
    return declared.endsWith("[]");
  }

  private static String element(String declared) {
    return isArray(declared) ? declared.substring(0, declared.length() - 2) : declared;
  }
}
