package dev.thaw.runtime.flink;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.itest.lookup.Faults;
import dev.thaw.itest.lookup.GrpcProxy;
import dev.thaw.itest.lookup.SpannerEmulator;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.flink.table.api.ValidationException;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookupSqlTest {
  private static final String PEOPLE =
      "id BIGINT, NAME STRING, born DATE, debt DECIMAL(9, 2), PRIMARY KEY (id) NOT ENFORCED";
  private static final String JOIN =
      "SELECT o.id, p.* FROM orders o LEFT JOIN people FOR SYSTEM_TIME AS OF o.now p ON ";

  @TempDir static Path folder;

  @BeforeAll
  static void fillDatabase() throws Exception {
    try (var database = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("crm.db"));
        var sql = database.createStatement()) {
      sql.execute("CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT, born TEXT, debt REAL)");
      sql.execute(
          "INSERT INTO people VALUES (1, 'Ada', '1990-01-31', 2.5), (2, 'Bo', NULL, 0), (4, 'Bo', NULL, 1)");
    }
  }

  private static Cluster.Job job(int orders, String columns, String options) {
    Cluster.Job job =
        new Cluster.Job(
            2,
            "CREATE TABLE people (%s) WITH ('connector' = 'thaw-lookup', %s)"
                .formatted(columns, options));
    job.tables.createTemporaryView("numbers", job.environment.fromSequence(1, orders));
    job.tables.executeSql(
        "CREATE TEMPORARY VIEW orders AS SELECT f0 AS id, PROCTIME() AS now FROM numbers");
    return job;
  }

  private static String sqlite(String more) {
    return "'store' = 'jdbc', 'url' = 'jdbc:sqlite:%s', 'table' = 'people'%s"
        .formatted(folder.resolve("crm.db"), more);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        ", 'lookup.cache' = 'PARTIAL', 'lookup.partial-cache.max-rows' = '10', 'deadline' = '5s'"
      })
  void findsRowsAndMisses(String options) throws Exception {
    assertThat(job(3, PEOPLE, sqlite(options)).run(JOIN + "p.id = o.id"))
        .containsExactlyInAnyOrder(
            "+I[1, 1, Ada, 1990-01-31, 2.50]",
            "+I[2, 2, Bo, null, 0.00]",
            "+I[3, null, null, null, null]");
  }

  @Test
  void comparesTheJoinsColumnsBeyondTheKey() throws Exception {
    assertThat(
            job(2, PEOPLE, sqlite(""))
                .run(JOIN + "p.id = o.id AND p.NAME = CASE WHEN o.id > 0 THEN 'Bo' END"))
        .containsExactlyInAnyOrder("+I[1, null, null, null, null]", "+I[2, 2, Bo, null, 0.00]");
  }

  @Test
  void otherColumnsMayFindSeveralRows() throws Exception {
    assertThat(job(1, PEOPLE, sqlite("")).run(JOIN + "p.NAME = CASE WHEN o.id > 0 THEN 'Bo' END"))
        .containsExactlyInAnyOrder("+I[1, 2, Bo, null, 0.00]", "+I[1, 4, Bo, null, 1.00]");
  }

  @Test
  void aFailureIsNoMiss() {
    assertThatThrownBy(() -> job(1, "id BIGINT, nmae STRING", sqlite("")).run(JOIN + "p.id = o.id"))
        .hasStackTraceContaining("has no column nmae");
    assertThatThrownBy(() -> job(1, "id BIGINT, debt INT", sqlite("")).run(JOIN + "p.id = o.id"))
        .hasStackTraceContaining("does not fit INT");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'store' = 'spaner'                                    | Did you mean spanner?
          'store' = 'jdbc', 'dedline' = '1s'                    | Did you mean deadline?
          'store' = 'jdbc', 'lookup.max-retries' = '3'          | Set deadline
          'store' = 'jdbc', 'lookup.cache' = 'FULL'             | Set lookup.cache to PARTIAL
          'store' = 'jdbc', 'lookup.partial-cache.max-rows' = '1' | need 'lookup.cache' = 'PARTIAL'
          'store' = 'jdbc', 'key' = 'id,name'                   | must give the whole key
          'store' = 'bigtable'                                  | needs a PRIMARY KEY
          'store' = 'firestore'                                 | needs a PRIMARY KEY
          'store' = 'dynamodb', 'emulator' = '127.0.0.1:1'      | The setting table is required
          'store' = 'jdbc', 'url' = 'jdbc:postgresql://127.0.0.1:1/crm', 'table' = 't', 'timeout' = 'soon' | must be a duration
          """)
  void refusesWrongOptionsWhenPlanning(String options, String message) {
    assertThatThrownBy(
            () -> job(1, "id BIGINT, name STRING", options).tables.explainSql(JOIN + "p.id = o.id"))
        .rootCause()
        .isInstanceOf(ValidationException.class)
        .hasMessageContaining(message);
  }

  @Test
  void spannerGivesEveryRowThoughThreeReadsInTenFail() throws Exception {
    int people = 3_000;
    Faults faults = new Faults();
    try (SpannerEmulator emulator = new SpannerEmulator();
        GrpcProxy proxy = new GrpcProxy(emulator.port(), "StreamingRead", faults)) {
      emulator.create(
          "crm", false, "CREATE TABLE people (id INT64, name STRING(MAX)) PRIMARY KEY (id)");
      emulator.insert(
          "crm",
          "people",
          List.of("id", "name"),
          IntStream.rangeClosed(1, people).mapToObj(id -> List.of(id, "p" + id)));
      faults.randomly(0.3);
      String options =
          "'store' = 'spanner', 'emulator' = '%s', 'project' = 'p', 'instance' = 'test', 'database' = 'crm', 'table' = 'people', 'batch' = '20'"
              .formatted(proxy.address());
      assertThat(
              job(people, "id BIGINT, name STRING", options).run(JOIN + "p.id = o.id").stream()
                  .sorted())
          .isEqualTo(
              IntStream.rangeClosed(1, people)
                  .mapToObj(id -> "+I[%d, %d, p%d]".formatted(id, id, id))
                  .sorted()
                  .toList());
      assertThat(faults.injected()).isGreaterThan(faults.reads() / 5);
    }
  }
}
