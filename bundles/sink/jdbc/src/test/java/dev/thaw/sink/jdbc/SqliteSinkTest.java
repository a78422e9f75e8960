package dev.thaw.sink.jdbc;

import static dev.thaw.pipeline.testing.People.insert;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.testing.People;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sqlite.SQLiteDataSource;

final class SqliteSinkTest extends RowCases {
  @Override
  String url() {
    return "jdbc:sqlite:" + folder.resolve("test.db");
  }

  @Test
  void valuesAreKeptAsTheManualSays() throws Exception {
    apply(Awkward.rows(Op.INSERT).toArray(Row[]::new));
    assertThat(
            select(
                "SELECT boolean, long, double, decimal, date, timestamp_tz_ns, `any`, map FROM people WHERE id = 0"))
        .containsExactly(
            "1|-9223372036854775808|NaN|9999999999999999999999999999.9999999999|0000-02-29"
                + "|1677-09-21T00:12:43.145224193Z|\"1\"|{\"1970-01-01\":\"AQ==\"}");
  }

  @Test
  void rowNumberIsNoKeyUntilTheSourceHasGivenOne() throws Exception {
    sql("CREATE TABLE people (id integer PRIMARY KEY, name text)");
    store("1", record("name", "Ada"));
    store("2", record("id", 7L));
    assertThatThrownBy(() -> store("3", record("name", "Bo")))
        .isInstanceOf(RejectedException.class);
    assertThat(select("SELECT * FROM people")).containsExactly("1|Ada", "7|null");
  }

  @Test
  void nulIsKept() throws Exception {
    apply(insert(1, "a\0b"));
    assertThat(select("SELECT hex(name) FROM people")).containsExactly("610062");
  }

  @Test
  void numericColumnOfTheUserRefusesWhatItWouldChange() throws Exception {
    sql("CREATE TABLE people (id integer PRIMARY KEY, price numeric, d real)");
    RowSchema schema =
        keyed(field(2, "price", new Type.Decimal(38, 2)), field(3, "d", Simple.DOUBLE));
    Row fine = plus(schema, 1L, new BigDecimal("12.50"), 3d);
    apply(fine);
    assertThatThrownBy(() -> apply(plus(schema, 2L, new BigDecimal("123456789012345678.91"), 0d)))
        .isInstanceOf(RejectedException.class)
        .hasMessageContaining("price is 123456789012345678.91");
    assertThatThrownBy(() -> apply(plus(schema, 2L, null, -0d))).hasMessageContaining("d is -0.0");
    assertMirrors(fine);
  }

  @Test
  void fileAndTableAreNamedAfterThePipelineByDefault() throws Exception {
    settings.clear();
    apply(insert(1, "Ada"));
    assertThat(select("SELECT name FROM test")).containsExactly("Ada");
  }

  @Test
  void heldLockIsAnOutage() throws Exception {
    apply(insert(1, "Ada"));
    settings.put("url", "jdbc:sqlite:test.db?busy_timeout=10");
    try (Connection other = DriverManager.getConnection(url());
        Statement statement = other.createStatement()) {
      statement.execute("BEGIN IMMEDIATE");
      assertThatThrownBy(this::open)
          .isInstanceOf(OutageException.class)
          .hasMessageContaining("locked");
    }
  }

  @Test
  void fullDatabaseIsAnOutageAndLosesNothing() throws Exception {
    store("1", People.commit(insert(1, "Ada")));
    settings.put("url", url() + "?max_page_count=20");
    assertThatThrownBy(() -> apply(insert(2, "x".repeat(1 << 20))))
        .isInstanceOf(OutageException.class);
    assertThat(checkpoint()).contains("1");
    assertThat(names()).containsExactly("Ada");
  }

  @Test
  void fileThatIsNoDatabaseIsLeftAlone() throws Exception {
    String text = "id,name\n".repeat(500);
    Files.writeString(folder.resolve("test.db"), text);
    assertThatThrownBy(this::open)
        .isInstanceOf(ThawException.class)
        .hasMessageContaining("not a database");
    assertThat(folder.resolve("test.db")).hasContent(text);
  }

  @Test
  void mirrorCreatesNoFile() {
    assertThatThrownBy(() -> sinks.mirror(context())).isInstanceOf(ThawException.class);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void dataSourceIsAwaitedByItsName() throws Exception {
    settings.remove("url");
    settings.put("datasource", "crm");
    assertThatThrownBy(this::open).isInstanceOf(OutageException.class).hasMessageContaining("crm");
    SQLiteDataSource source = new SQLiteDataSource();
    source.setUrl(url());
    sinks.addDataSource(source, Map.of("osgi.jndi.service.name", "crm"));
    apply(insert(1, "Ada"));
    assertThat(names()).containsExactly("Ada");
  }

  @Test
  void badUrlIsRefusedWithoutBeingRepeated() {
    for (String url :
        List.of(
            "jdbc:mysql://127.0.0.1/db?password=hush",
            "jdbc:postgresql://me:hush@127.0.0.1/db",
            "jdbc:sqlite::memory:")) {
      settings.put("url", url);
      assertThatThrownBy(this::open)
          .hasMessageContaining("sink.url must be")
          .hasMessageNotContaining("hush");
    }
  }
}
