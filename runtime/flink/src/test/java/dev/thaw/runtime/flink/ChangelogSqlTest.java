package dev.thaw.runtime.flink;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.itest.tables.TestTable;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.types.Row;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variants;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ChangelogSqlTest {
  private static final String KEYED = "id BIGINT, name STRING, PRIMARY KEY (id) NOT ENFORCED";
  private static final String ALL = "'start' = 'earliest', 'follow' = 'false'";

  @TempDir Path folder;

  private Cluster.Job job(int parallelism, String columns, String options) {
    return new Cluster.Job(
        parallelism,
        "CREATE TABLE t (%s) WITH ('connector' = 'thaw-iceberg', 'table' = '%s', %s)"
            .formatted(columns, folder, options));
  }

  @Test
  void givesEachCommitInOrderWithUpdatesPaired() throws Exception {
    TestTable.create(folder)
        .insert(1, 2)
        .upsert(1)
        .compact()
        .deleteByPosition(2)
        .insert(3)
        .updateByRewrite(3);
    assertThat(job(1, KEYED, ALL).run("SELECT * FROM t"))
        .containsExactly(
            "+I[1, name-1]",
            "+I[2, name-2]",
            "-U[1, name-1]",
            "+U[1, name-1.1]",
            "-D[2, name-2]",
            "+I[3, name-3]",
            "-U[3, name-3]",
            "+U[3, name-3.1]");
  }

  @Test
  void rowsThatMoveBetweenFilesCancelAcrossReaders() throws Exception {
    TestTable table = TestTable.create(folder);
    for (int file = 0; file < 6; file++) {
      table.insert(TestTable.keys(100L * file, 100L * file + 99));
    }
    long before = table.snapshot();
    table.commit(change ->
        change.rewriteAll(
            rows -> rows.reversed().stream().filter(table.hasKey(250).negate()).toList()));
    assertThat(
            job(
                    4,
                    "id BIGINT, name STRING",
                    "'from' = '%d', 'to' = '%d'".formatted(before, table.snapshot()))
                .run("SELECT * FROM t"))
        .singleElement()
        .asString()
        .startsWith("-D[250, ");
  }

  @Test
  void manyWindowsKeepTheChangesOfAKeyInOrder() throws Exception {
    TestTable table = TestTable.create(folder).insert(TestTable.keys(1, 8));
    for (int i = 0; i < 5; i++) {
      table.upsert(TestTable.keys(1, 8)).deleteByKey(7).insert(7);
    }
    Cluster.Job job = job(4, KEYED, ALL + ", 'commits-ahead' = '2'");
    Queue<Row> changes = job.query("SELECT * FROM t");
    job.start();
    job.finish();
    assertThat(changes).hasSize(8 + 5 * 18);
    assertThat(Cluster.materialized(changes))
        .hasSize(8)
        .allMatch(row -> row.getField(1).toString().endsWith(".5"));
  }

  @Test
  void followsAnEmptyTableThroughNewColumnsAndARollback() throws Exception {
    TestTable table = TestTable.create(folder);
    try (Cluster.Job job = job(2, KEYED, "'poll' = '10ms'")) {
      Queue<Row> changes = job.query("SELECT * FROM t");
      job.start();
      long first = table.insert(1, 2).snapshot();
      Cluster.await(() -> changes.size() == 2);
      table
          .alter(schema -> schema.addColumn("city", Types.StringType.get()))
          .repartition(spec -> spec.addField("city"));
      table.updateByPosition(1).insert(3);
      Cluster.await(() -> changes.size() == 5);
      table.rollbackTo(first);
      Cluster.await(() -> changes.size() == 8);
      assertThat(Cluster.materialized(changes))
          .map(Row::toString)
          .containsExactlyInAnyOrder("+I[1, name-1]", "+I[2, name-2]");
    }
  }

  @Test
  void aWidenedColumnEndsTheJobByName() throws Exception {
    TestTable table =
        TestTable.at(folder)
            .schema(new Schema(required(1, "id", Types.IntegerType.get())))
            .create()
            .insert(1);
    Cluster.Job job = job(1, "id INT", "'poll' = '10ms'");
    Queue<Row> changes = job.query("SELECT * FROM t");
    job.start();
    Cluster.await(() -> changes.size() == 1);
    table.alter(schema -> schema.updateColumn("id", Types.LongType.get())).insert(1L << 40);
    assertThatThrownBy(job::finish)
        .hasStackTraceContaining("the column id has changed from int to long");
  }

  @Test
  void anUpdateOfOtherColumnsIsNoChange() throws Exception {
    TestTable.create(folder).insert(1).upsert(1);
    assertThat(job(2, KEYED, ALL).run("SELECT id FROM t")).containsExactly("+I[1]");
    assertThat(job(2, KEYED, ALL).run("SELECT COUNT(*) FROM t")).containsExactly("+I[1]");
    assertThat(job(1, KEYED, ALL).run("SELECT name FROM t"))
        .containsExactly("+I[name-1]", "-D[name-1]", "+I[name-1.1]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id > 1.5 AND 3 >= id                   | true  | 2 3
          name <> 'it''s'                        | true  | 1 4
          name IS NULL OR name IN ('a', 'it''s') | true  | 1 2 3
          NOT sold                               | true  | 2
          price < 2.505                          | true  | 1 2
          `day` >= DATE '2027-01-02'             | true  | 2 4
          seen < TIMESTAMP '2027-01-02 00:00:00' | true  | 1
          id = 1 OR UPPER(name) = 'D'            | false | 1 4
          """)
  void aFilterPassesWhatFlinkWouldPass(String condition, boolean pushed, String ids)
      throws Exception {
    TestTable table =
        TestTable.at(folder)
            .schema(
                new Schema(
                    required(1, "id", Types.LongType.get()),
                    optional(2, "name", Types.StringType.get()),
                    optional(3, "sold", Types.BooleanType.get()),
                    optional(4, "price", Types.DecimalType.of(9, 2)),
                    optional(5, "day", Types.DateType.get()),
                    optional(6, "seen", Types.TimestampType.withoutZone())))
            .create();
    LocalDate day = LocalDate.of(2027, 1, 2);
    table.insert(
        List.of(
            table.row(
                1L,
                "a",
                true,
                new BigDecimal("1.00"),
                day.minusDays(1),
                day.atStartOfDay().minusNanos(1_000)),
            table.row(2L, "it's", false, new BigDecimal("2.50"), day, day.atStartOfDay()),
            table.row(3L),
            table.row(4L, "d", true, new BigDecimal("2.51"), day.plusDays(1), day.atTime(1, 0))));
    Cluster.Job job =
        job(
            1,
            "id BIGINT, name STRING, sold BOOLEAN, price DECIMAL(9, 2), `day` DATE, seen TIMESTAMP(6)",
            ALL);
    String query = "SELECT id FROM t WHERE " + condition;
    assertThat(job.tables.explainSql(query).contains("where=[")).isEqualTo(!pushed);
    assertThat(job.run(query))
        .containsExactly(
            Arrays.stream(ids.split(" ")).map(id -> "+I[" + id + "]").toArray(String[]::new));
  }

  @Test
  void readsTheTypesOfFormatVersion3() throws Exception {
    TestTable table =
        TestTable.at(folder)
            .version(3)
            .schema(
                new Schema(
                    required(1, "id", Types.LongType.get()),
                    optional(2, "opens", Types.TimeType.get()),
                    optional(3, "seen", Types.TimestampNanoType.withoutZone()),
                    optional(4, "extra", Types.VariantType.get()),
                    optional(5, "nothing", Types.UnknownType.get())))
            .create();
    var variant =
        org.apache.iceberg.variants.Variant.of(Variants.emptyMetadata(), Variants.of("x"));
    table.insert(
        List.of(
            table.row(
                1L,
                LocalTime.parse("10:15:30.000001"),
                LocalDateTime.parse("1969-12-31T23:59:59.000000001"),
                variant)));
    assertThat(
            job(1, "opens STRING, seen TIMESTAMP(9), extra VARIANT", ALL)
                .run("SELECT opens, seen, JSON_STRING(extra) FROM t"))
        .containsExactly("+I[10:15:30.000001, 1969-12-31T23:59:59.000000001, \"x\"]");
    assertThatThrownBy(() -> job(1, "opens TIME(3)", ALL).run("SELECT * FROM t"))
        .hasStackTraceContaining("The column opens has a LocalTime that does not fit");
    assertThatThrownBy(() -> ThawSource.of(Map.of("table", folder.toString())))
        .hasMessageContaining("nothing has the type unknown");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id BIGINT   | 'folow' = 'true'              | Did you mean follow?
          id BIGINT   | 'start' = 'oldest'            | must be one of earliest, current, latest
          id BIGINT   | 'to' = 'main', 'follow' = 'true' | leave out to
          id BIGINT   | 'branch' = 'audit'            | has no branch audit
          id BIGINT   | 'where' = 'idd > 1'           | there is no column idd
          id BIGINT   | 'key' = 'name'                | name is not among the selected columns
          id INT      | 'net' = 'true'                | Declare it as BIGINT
          nmae STRING | 'net' = 'true'                | has no column nmae
          """)
  void refusesWrongOptionsAndColumnsWhenPlanning(String columns, String options, String message) {
    TestTable.create(folder).insert(1);
    assertThatThrownBy(() -> job(1, columns, options).tables.explainSql("SELECT * FROM t"))
        .rootCause()
        .isInstanceOf(ValidationException.class)
        .hasMessageContaining(message);
  }

  @Test
  void refusesModesThatCannotBeExact() {
    TestTable.create(folder);
    ThawSource source = ThawSource.of(Map.of("table", folder.toString()));
    StreamExecutionEnvironment batch =
        new Cluster.Job(1).environment.setRuntimeMode(RuntimeExecutionMode.BATCH);
    assertThatThrownBy(() -> source.stream(batch, "t")).hasMessageContaining("STREAMING");
    StreamExecutionEnvironment repeating =
        new Cluster.Job(1).environment.enableCheckpointing(100, CheckpointingMode.AT_LEAST_ONCE);
    assertThatThrownBy(() -> source.stream(repeating, "t")).hasMessageContaining("EXACTLY_ONCE");
  }
}
