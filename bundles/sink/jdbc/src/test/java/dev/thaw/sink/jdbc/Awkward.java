package dev.thaw.sink.jdbc;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** A table with a column of every type, and the values that are the hardest to keep. */
final class Awkward {
  private static final Map<Type, List<Object>> VALUES = new LinkedHashMap<>();

  static {
    put(Simple.BOOLEAN, true, false);
    put(Simple.INT, Integer.MIN_VALUE, Integer.MAX_VALUE);
    put(Simple.LONG, Long.MIN_VALUE, Long.MAX_VALUE, 9007199254740993L);
    put(
        Simple.FLOAT,
        Float.NaN,
        -0f,
        0f,
        0.1f,
        Float.MIN_VALUE,
        Float.MAX_VALUE,
        Float.NEGATIVE_INFINITY);
    put(
        Simple.DOUBLE,
        Double.NaN,
        -0d,
        0d,
        0.1 + 0.2,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        1 / 0d,
        3d);
    put(
        Simple.NUMBER,
        new BigDecimal("1E+40"),
        new BigDecimal("-0.1234567890123456789012345678901"));
    put(
        new Type.Decimal(38, 10),
        new BigDecimal("9999999999999999999999999999.9999999999"),
        new BigDecimal("-0.0000000001"),
        new BigDecimal("0E-10"));
    put(
        Simple.STRING,
        "",
        "\\N",
        "NULL",
        "a\tb\nc\rd\\.\n",
        "007",
        "😀 '\"{,}?",
        "x".repeat(9_000));
    put(Simple.BYTES, new byte[0], new byte[] {0, -1, '\\'});
    put(Simple.UUID, new UUID(-1, -1), new UUID(0, 1));
    put(
        Simple.DATE,
        LocalDate.of(0, 2, 29),
        LocalDate.of(-4000, 1, 1),
        LocalDate.of(1582, 10, 10),
        LocalDate.of(5_000_000, 12, 31));
    put(Simple.TIME, LocalTime.MIDNIGHT, LocalTime.parse("23:59:59.999999"));
    put(
        Simple.TIMESTAMP,
        LocalDateTime.parse("-0043-03-15T12:00:00.5"),
        LocalDateTime.parse("2024-03-10T02:30"),
        LocalDateTime.parse("+294247-01-10T04:00:54.775807"));
    put(
        Simple.TIMESTAMP_TZ,
        Instant.parse("0000-12-31T23:59:59.999999Z"),
        Instant.parse("1899-12-31T01:02:03.500Z"),
        Instant.parse("+10000-01-01T00:00:00Z"));
    put(Simple.TIMESTAMP_NS, LocalDateTime.parse("2262-04-11T23:47:16.854775807"));
    put(Simple.TIMESTAMP_TZ_NS, Instant.parse("1677-09-21T00:12:43.145224193Z"));
    put(Simple.ANY, "1", 1L, true, Map.of("a", List.of(-0d, "\0")));
    put(new Type.ListOf(Simple.DOUBLE), List.of(), Arrays.asList(null, Double.NaN, -0d));
    put(
        new Type.MapOf(Simple.DATE, Simple.BYTES),
        Map.of(LocalDate.EPOCH, new byte[] {1}),
        Map.of());
    put(
        new Type.Struct(List.of(new Field(99, "n", new Type.Decimal(38, 0), false, null))),
        Map.of("n", new BigDecimal("9".repeat(38))));
  }

  static final RowSchema SCHEMA = schema();

  private Awkward() {}

  /** Each value at least once, then a row of nulls. A column is named after its type. */
  static List<Row> rows(Op op) {
    List<Row> rows = new ArrayList<>();
    for (int r = 0; r <= 8; r++) {
      List<Object> values = new ArrayList<>(List.of((long) r));
      for (List<Object> column : VALUES.values()) {
        values.add(r == 8 ? null : column.get(r % column.size()));
      }
      rows.add(new Row(SCHEMA, op, values.toArray()));
    }
    return rows;
  }

  private static void put(Type type, Object... values) {
    VALUES.put(type, List.of(values));
  }

  private static RowSchema schema() {
    List<Field> fields = new ArrayList<>(List.of(new Field(1, "id", Simple.LONG, true, null)));
    for (Type type : VALUES.keySet()) {
      String name = FieldText.label(type).replaceFirst("\\(.*", "");
      fields.add(new Field(fields.size() + 1, name, type, false, null));
    }
    return new RowSchema(fields, List.of("id"));
  }
}
