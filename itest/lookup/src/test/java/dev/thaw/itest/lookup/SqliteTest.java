package dev.thaw.itest.lookup;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.format.Json;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.Lookups;
import dev.thaw.lookup.jdbc.JdbcStores;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

class SqliteTest extends SqlContract {
  private Path file;

  @BeforeAll
  void create(@TempDir Path folder) throws SQLException {
    file = folder.resolve("crm.db");
    createTables("jdbc:sqlite:" + file);
  }

  @Override
  Map<String, String> settings(String table) {
    return Map.of("url", "jdbc:sqlite:" + file, "table", table);
  }

  @Override
  Lookups lookups() {
    return new HookedStores(new JdbcStores(), this::fault).as("jdbc");
  }

  @Test
  void waitsOutAWritersLock() throws Exception {
    Lookup people = open("people");
    sql("BEGIN EXCLUSIVE");
    var rows = people.get(Key.of(1));
    while (people.stats().retries() < 2) {
      assertThat(rows).isNotDone();
      Thread.sleep(5);
    }
    sql("COMMIT");
    assertThat(rows.get(60, SECONDS)).hasSize(1);
  }

  @Test
  void readsEveryStorageClassAndMatchesAsSqliteDoes() throws Exception {
    sql(
        "CREATE TABLE loose (k, mail TEXT COLLATE NOCASE, i INTEGER, r REAL, b BLOB, n NUMERIC)",
        "INSERT INTO loose VALUES (7, 'Ann@x', 9007199254740993, 1.5, x'00ff', NULL)",
        "INSERT INTO loose VALUES ('8', 'bo@x', '', 2, NULL, 12.5), (0, 'zero', 0, 0, NULL, 0)");
    Lookup loose = open("loose", "key=k");
    assertThat(Json.of(rows(loose, "7")))
        .isEqualTo(
            "[{\"k\":7,\"mail\":\"Ann@x\",\"i\":9007199254740993,\"r\":1.5,\"b\":\"AP8=\",\"n\":null}]");
    assertThat(rows(loose, 8)).hasSize(1);
    assertThat(rows(loose, "abc")).isEmpty();
    assertThat(rows(open("loose", "key=mail"), "ann@X")).hasSize(1);
    assertThat(rows(open("loose", "key=b"), "AP8=")).hasSize(1);
    assertThat(rows(open("loose", "key=n"), "12.50")).hasSize(1);
  }

  @Test
  void aViewOverColumnsOfNoOneTypeMatchesTextAndNumbers() throws Exception {
    sql(
        "CREATE TABLE codes (code)",
        "INSERT INTO codes VALUES ('abcd'), (7)",
        "CREATE VIEW untyped AS SELECT code FROM codes",
        "CREATE TABLE numbers (code INTEGER)",
        "CREATE TABLE words (code TEXT)",
        "INSERT INTO numbers VALUES (7)",
        "INSERT INTO words VALUES ('abcd')",
        "CREATE VIEW mixed AS SELECT code FROM numbers UNION ALL SELECT code FROM words");
    for (String view : new String[] {"untyped", "MIXED"}) {
      Lookup codes = open(view, "key=code");
      assertThat(rows(codes, "abcd")).hasSize(1);
      assertThat(rows(codes, "7")).hasSize(1);
      assertThat(rows(codes, "8")).isEmpty();
    }
  }

  @Test
  void aTimeMatchesWithASpaceOrAT() throws Exception {
    sql(
        "CREATE TABLE events (at DATETIME PRIMARY KEY)",
        "INSERT INTO events VALUES ('2027-01-05 10:00:00'), ('2027-01-06T10:00:00'), (1800000000)");
    Lookup events = open("events");
    assertThat(rows(events, "2027-01-05T10:00:00")).hasSize(1);
    assertThat(rows(events, "2027-01-05 10:00:00")).hasSize(1);
    assertThat(rows(events, "2027-01-06 10:00:00")).hasSize(1);
    assertThat(rows(events, "1800000000")).hasSize(1);
    assertThat(rows(events, "2027-01-05T10:00:01")).isEmpty();
  }

  @Test
  void aMistypedPathMakesNoDatabase() {
    Path wrong = file.resolveSibling("crn.db");
    assertRefused(
        unchecked("people", "url=jdbc:sqlite:" + wrong).layout(), "There is no database file");
    assertThat(wrong).doesNotExist();
  }

  /** SQLite has no wire to put a proxy on, so its exceptions are thrown in front of it. */
  private void fault() throws SQLException, InterruptedException {
    switch (faults.next()) {
      case NONE -> {}
      case SILENT -> Thread.sleep(Long.MAX_VALUE);
      case DENIED -> throw new SQLiteException("authorization denied", SQLiteErrorCode.SQLITE_AUTH);
      case THROTTLED -> throw new SQLiteException("table is locked", SQLiteErrorCode.SQLITE_LOCKED);
      case UNAVAILABLE, DROPPED, CUT ->
          throw new SQLiteException("busy", SQLiteErrorCode.SQLITE_BUSY_RECOVERY);
    }
  }
}
