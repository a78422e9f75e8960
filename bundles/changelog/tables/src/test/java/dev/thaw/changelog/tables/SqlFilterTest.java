package dev.thaw.changelog.tables;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Evaluator;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(30)
class SqlFilterTest {
  private static final Types.StructType POINT =
      Types.StructType.of(optional(20, "X", Types.IntegerType.get()));
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "i", Types.IntegerType.get()),
          optional(2, "d", Types.DoubleType.get()),
          optional(3, "s", Types.StringType.get()),
          optional(4, "b", Types.BooleanType.get()),
          optional(5, "price", Types.DecimalType.of(4, 2)),
          optional(6, "day", Types.DateType.get()),
          optional(7, "ts", Types.TimestampType.withZone()),
          optional(8, "ns", Types.TimestampNanoType.withoutZone()),
          optional(9, "time", Types.TimeType.get()),
          optional(10, "uid", Types.UUIDType.get()),
          optional(11, "bin", Types.BinaryType.get()),
          optional(12, "point", POINT),
          optional(13, "Unit price", Types.FloatType.get()),
          optional(14, "twin", Types.LongType.get()),
          optional(15, "TWIN", Types.DoubleType.get()),
          optional(16, "a.b", Types.IntegerType.get()));

  private final Random random = new Random(4);

  private static Evaluator evaluator(String sql) {
    return new Evaluator(SCHEMA.asStruct(), new IcebergTables().filter(sql, SCHEMA));
  }

  private String any(String choices) {
    String[] each = choices.split("\\|", -1);
    return each[random.nextInt(each.length)];
  }

  private String condition(int depth) {
    if (depth > 0 && random.nextInt(4) > 0) {
      String shape =
          any(
              "%s AND %s|%s OR %s|(%s OR %s)|NOT (%s AND %s)|NOT (%s) OR %s|(%s AND %s) IS NOT TRUE");
      return shape.formatted(condition(depth - 1), condition(depth - 1));
    }
    String column = any("i|d|s");
    String values =
        column.equals("s") ? "'a'|'ab'|''|'it''s'|NULL" : "-1|0|0.0|1|1.5|-0.5|9999999999|NULL";
    String shape =
        any(
            "%1$s %4$s %2$s|%2$s %4$s %1$s|NOT %1$s %4$s %2$s|%1$s %5$s IN (%2$s, %3$s)"
                + "|%1$s %5$s BETWEEN %2$s AND %3$s|%1$s IS %5$s NULL|s %5$s LIKE 'a%%'|%5$s b"
                + "|b IS %5$s FALSE|%1$s IS %5$s DISTINCT FROM %2$s");
    return shape.formatted(column, any(values), any(values), any("=|<>|!=|<|<=|>|>="), any("NOT|"));
  }

  @Test
  void randomConditionsChooseTheRowsThatSqliteChooses() throws SQLException {
    Object[][] values = {
      {null, -1, 0, 1, 2},
      {null, -0.0, 0.0, 1.5, -7.0},
      {null, "", "a", "ab", "it's"},
      {null, true, false}
    };
    List<Record> rows = new ArrayList<>();
    try (Connection sqlite = DriverManager.getConnection("jdbc:sqlite::memory:");
        Statement query = sqlite.createStatement()) {
      query.execute("CREATE TABLE t (i, d, s, b)");
      try (PreparedStatement insert =
          sqlite.prepareStatement("INSERT INTO t VALUES (?, ?, ?, ?)")) {
        while (rows.size() < 100) {
          Record row = GenericRecord.create(SCHEMA);
          for (int i = 0; i < values.length; i++) {
            row.set(i, values[i][random.nextInt(values[i].length)]);
            insert.setObject(i + 1, row.get(i));
          }
          insert.execute();
          rows.add(row);
        }
      }
      for (int round = 0; round < 600; round++) {
        String sql = condition(round % 4);
        List<Integer> expected = new ArrayList<>();
        try (ResultSet found = query.executeQuery("SELECT rowid - 1 FROM t WHERE " + sql)) {
          while (found.next()) {
            expected.add(found.getInt(1));
          }
        }
        Evaluator filter = evaluator(sql);
        assertThat(IntStream.range(0, rows.size()).filter(i -> filter.eval(rows.get(i))))
            .as(sql)
            .isEqualTo(expected);
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          price = 12.5 AND price IN (12.500, 1) AND price = '12.50' | true
          price = 12.501 OR price > 100000                          | false
          price < 12.501 AND price > 12.499 AND price > -1e9        | true
          day = '1970-01-02' AND day = DATE '1970-01-02'            | true
          day >= '1970-01-02 00:00:01'                              | false
          ts = '1970-01-01T01:00:01+01:00' AND ts > '1970-01-01'    | true
          ts = TIMESTAMP '1970-01-01 00:00:01'                      | true
          ts >= '1970-01-01 00:00:01.0000001'                       | false
          ns IN ('1970-01-01 00:00:00.000000001', '9999-01-01')     | true
          ns < '9999-01-01' AND ns > '1970-01-01'                   | true
          time = '00:01' AND "time" < TIME '00:01:01'               | true
          uid = '00000000-0000-0000-0000-00000000000A'              | true
          bin = X'00ff'                                             | true
          POINT.x = 3 AND point IS NOT NULL                         | true
          "unit PRICE" = 0.1 AND `Unit price` <= 0.1                | true
          twin = 9007199254740993 AND TWIN IS NULL                  | true
          twin = 9007199254740992.0                                 | false
          "a.b" IS NULL AND 1 = 1                                   | true
          d > 1 AND d <> 1 AND NOT d < 1                            | true
          s LIKE 'a!_%' ESCAPE '!' AND s = 'a_(\\'                  | true
          """)
  void literalsTakeTheTypeOfTheirColumn(String sql, boolean expected) {
    Record row = GenericRecord.create(SCHEMA);
    Map.of(
            "d",
            Double.NaN,
            "s",
            "a_(\\",
            "price",
            new BigDecimal("12.50"),
            "day",
            1,
            "ts",
            1_000_000L,
            "ns",
            1L,
            "time",
            60_000_000L,
            "uid",
            new UUID(0, 10),
            "bin",
            ByteBuffer.wrap(new byte[] {0, -1}),
            "Unit price",
            0.1f)
        .forEach(row::setField);
    row.setField("point", GenericRecord.create(POINT).copy("X", 3));
    row.setField("twin", 9007199254740993L);
    assertThat(evaluator(sql).eval(row)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
          prize = 1              | Did you mean price?
          Twin = 1               | could be twin or TWIN
          s = "open"             | single quotes
          s = 7                  | has the type string
          day = '2027-02-30'     | has the type date
          i = 1e999999999        | has the type int
          s LIKE '%a'            | only a prefix
          upper(s) = 'A'         | is not supported
          i IN (SELECT 1)        | is not supported
          i = 1; DROP TABLE t    | at character 6
          i = 1 i = 2            | at character 7
          s = 'a                 | unclosed quote
          i >                    | Cannot use the condition
          """)
  void aConditionThatCannotBeUsedSaysWhy(String sql, String message) {
    assertThatThrownBy(() -> evaluator(sql)).hasMessageContaining(message);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "value",
        "key",
        "user",
        "date",
        "timestamp",
        "year",
        "type",
        "name",
        "status",
        "count",
        "level",
        "position",
        "comment",
        "index",
        "action",
        "data",
        "text",
        "zone",
        "partition",
        "größe"
      })
  void aCommonColumnNameNeedsNoQuotes(String name) {
    Schema schema = new Schema(optional(1, name, Types.IntegerType.get()));
    String sql = "%1$s > 1 AND %1$s IN (2) AND %1$s IS NOT NULL".formatted(name);
    Evaluator filter = new Evaluator(schema.asStruct(), new IcebergTables().filter(sql, schema));
    assertThat(filter.eval(GenericRecord.create(schema).copy(name, 2))).isTrue();
  }

  @Test
  void largeConditionsWorkUpToTheLimits() {
    Record row = GenericRecord.create(SCHEMA).copy("i", 4_999);
    String chain =
        IntStream.range(0, 5_000).mapToObj(i -> "i=" + i).collect(Collectors.joining(" OR "));
    assertThat(evaluator(chain).eval(row)).isTrue();
    assertThat(evaluator("(i > 0 AND ".repeat(32) + "i > 1" + ")".repeat(32)).eval(row)).isTrue();
    assertThat(evaluator("(".repeat(32) + "i > 1" + ")".repeat(32)).eval(row)).isTrue();
    assertThatThrownBy(() -> evaluator("(".repeat(33) + "b" + ")".repeat(33)))
        .hasMessageContaining("more than 32");
    assertThatThrownBy(() -> evaluator("NOT ".repeat(20_000) + "b"))
        .hasMessageContaining("Cannot use the condition");
    assertThatThrownBy(() -> evaluator(chain + chain + chain)).hasMessageContaining("100000");
  }
}
