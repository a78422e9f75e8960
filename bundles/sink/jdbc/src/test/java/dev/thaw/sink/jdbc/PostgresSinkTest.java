package dev.thaw.sink.jdbc;

import static dev.thaw.pipeline.testing.People.commit;
import static dev.thaw.pipeline.testing.People.delete;
import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.load;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assertions.assertTimeout;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.itest.servers.TestPostgres;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

final class PostgresSinkTest extends RowCases {
  private static TestPostgres server;

  @BeforeAll
  static void start() throws IOException {
    server = new TestPostgres();
  }

  @AfterAll
  static void stop() {
    if (server != null) {
      server.close();
    }
  }

  @AfterEach
  void empty() throws SQLException {
    sql("DROP SCHEMA public CASCADE", "CREATE SCHEMA public");
  }

  @Override
  String url() {
    return server.url();
  }

  @Override
  protected Optional<String> rejectedName() {
    return Optional.of("a\0b");
  }

  @Test
  void serverAgreesOnWhatTheValuesAre() throws Exception {
    apply(Awkward.rows(Op.INSERT).toArray(Row[]::new));
    assertThat(
            select(
                "SELECT date - date '1970-01-01', extract(epoch FROM timestamp_tz) FROM people WHERE id = 0"))
        .containsExactly(LocalDate.of(0, 2, 29).toEpochDay() + "|-62135596800.000001");
    assertThat(
            select(
                "SELECT encode(float8send(double), 'hex'), encode(bytes, 'hex'), string FROM people WHERE id = 1"))
        .containsExactly("8000000000000000|00ff5c|\\N");
  }

  @Test
  void dateBeforeTheServersFirstIsRejectedByItsPlace() {
    RowSchema schema = keyed(field(2, "day", Simple.DATE));
    Row[] rows =
        LongStream.range(0, 9)
            .mapToObj(id -> plus(schema, id, LocalDate.of(id == 6 ? -5000 : 2027, 1, 1)))
            .toArray(Row[]::new);
    assertThatThrownBy(() -> apply(rows))
        .isInstanceOfSatisfying(RejectedException.class, e -> assertThat(e.index()).hasValue(6))
        .hasMessageContaining("out of range");
  }

  @Test
  void connectionThatDiesInMidCopyIsAnOutage() throws Exception {
    sql(
        "CREATE TABLE people (id bigint PRIMARY KEY, name text CHECK (pg_terminate_backend(pg_backend_pid())))");
    Row[] rows =
        IntStream.range(0, 2_000)
            .mapToObj(id -> insert(id, "x".repeat(10_000)))
            .toArray(Row[]::new);
    assertThatThrownBy(() -> apply(rows)).isInstanceOf(OutageException.class);
  }

  @Test
  void closeDoesNotWaitForABatchThatIsHeldUp() throws Exception {
    try (Connection other = DriverManager.getConnection(url());
        Statement statement = other.createStatement();
        Sink sink = open()) {
      store(sink, "1", commit(insert(1, "Ada")));
      statement.execute("BEGIN; LOCK TABLE people");
      sink.write(commit(insert(2, "Bo")), Set.of());
      assertTimeout(Duration.ofSeconds(5), sink::close);
    }
    assertThat(checkpoint()).contains("1");
    assertThat(names()).containsExactly("Ada");
  }

  @Test
  void byteaColumnTakesTextWithANul() throws Exception {
    sql("CREATE TABLE people (id bigint PRIMARY KEY, name bytea)");
    apply(insert(1, "a\0b"));
    assertThat(select("SELECT encode(name, 'hex') FROM people")).containsExactly("610062");
  }

  @Test
  void columnOfTheUserNeverRoundsOrCuts() throws Exception {
    sql("CREATE TABLE people (id int PRIMARY KEY, price numeric(9,2), code char(2), f real)");
    RowSchema schema =
        keyed(field(2, "price", new Type.Decimal(9, 4)), field(3, "code", Simple.STRING));
    Row fine = plus(schema, 1L, new BigDecimal("1.2500"), "ab");
    apply(fine);
    assertThatThrownBy(() -> apply(plus(schema, 2L, new BigDecimal("1.2550"), "ab")))
        .isInstanceOf(RejectedException.class)
        .hasMessageContaining("would round");
    assertThatThrownBy(() -> apply(fine.withOp(Op.DELETE), plus(schema, 1L, null, "abc")))
        .isInstanceOf(RejectedException.class)
        .hasMessageContaining("too long");
    assertThatThrownBy(() -> apply(plus(keyed(field(4, "f", Simple.DOUBLE)), 2L, 0.1)))
        .isInstanceOf(ThawException.class)
        .hasMessageContaining("Make it double precision");
    assertMirrors(fine);
  }

  @Test
  void partitionedTableInAnotherSchemaLosesOnlyTheRowThatIsDeleted() throws Exception {
    sql(
        "CREATE SCHEMA crm",
        "CREATE TABLE crm.people (id bigint, name text) PARTITION BY LIST (id)",
        "CREATE TABLE crm.one PARTITION OF crm.people FOR VALUES IN (1)",
        "CREATE TABLE crm.two PARTITION OF crm.people FOR VALUES IN (2)");
    settings.putAll(Map.of("table", "crm.people", "key", "none"));
    store("1", load(0, true, insert(1, "Ada"), insert(2, "Bo")), commit(delete(2, "Bo")));
    assertThat(select("SELECT name FROM crm.people")).containsExactly("Ada");
  }

  @Test
  void crashIsAnOutageAndLosesOnlyTheOpenTransaction() throws Exception {
    settings.put("password", "hush");
    try (Sink sink = open()) {
      store(sink, "1", commit(insert(1, "Ada")));
      sink.write(commit(insert(2, "Bo")), Set.of());
      server.stop();
      assertThatThrownBy(() -> sink.commit("2")).isInstanceOf(OutageException.class);
      assertThatThrownBy(this::open)
          .isInstanceOf(OutageException.class)
          .hasMessageNotContaining("hush");
    } finally {
      server.start();
    }
    assertThat(checkpoint()).contains("1");
    assertThat(names()).containsExactly("Ada");
  }

  @Test
  void openWaitsForACommitThatIsOnItsWay() throws Exception {
    try (Sink older = open()) {
      older.write(commit(insert(1, "Ada")), Set.of());
      FutureTask<Optional<String>> seen = new FutureTask<>(this::checkpoint);
      Thread.startVirtualThread(seen);
      while (select("SELECT 1 FROM pg_locks WHERE NOT granted").isEmpty()) {
        assertThat(seen).isNotDone();
      }
      older.commit("1");
      assertThat(seen.get()).contains("1");
    }
  }

  @Test
  void unknownUserIsNoOutage() {
    settings.put("url", url().replace("user=thaw", "user=stranger&password=hush"));
    assertThatThrownBy(this::open)
        .isInstanceOf(ThawException.class)
        .hasMessageContaining("stranger")
        .hasMessageNotContaining("hush");
  }

  @Test
  void nameThatWouldBeCutIsRefused() {
    assertThatThrownBy(() -> apply(plus(keyed(field(2, "é".repeat(32), Simple.INT)), 1L, 1)))
        .hasMessageContaining("63 bytes");
  }
}
