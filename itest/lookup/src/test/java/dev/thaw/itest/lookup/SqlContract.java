package dev.thaw.itest.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupFailure.Kind;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What both SQL databases do. */
abstract class SqlContract extends StoreContract {
  private Connection owner;

  final void createTables(String url) throws SQLException {
    owner = stoppedAfterAll(DriverManager.getConnection(url));
    sql(
        "CREATE TABLE people (id integer PRIMARY KEY, name text, city text)",
        """
        WITH RECURSIVE n(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < %d)
        INSERT INTO people SELECT i, 'p' || i, 'Oslo' FROM n
        """
            .formatted(PEOPLE),
        "CREATE TABLE visits (id bigint, city varchar(40), name text, PRIMARY KEY (city, id))");
    for (Visit visit : VISITS) {
      sql(
          "INSERT INTO visits VALUES (%d, '%s', '%s')"
              .formatted(visit.id(), visit.city().replace("'", "''"), visit.name()));
    }
  }

  final void sql(String... statements) throws SQLException {
    try (Statement statement = owner.createStatement()) {
      for (String text : statements) {
        statement.execute(text);
      }
    }
  }

  @Override
  String store() {
    return "jdbc";
  }

  @Test
  void aKeyThatIsNotUniqueGivesAllItsRows() throws Exception {
    assertThat(names(open("visits", "key=city"), "Oslo")).containsExactlyInAnyOrder("a", "b");
  }

  @Test
  void theKeyIsThePrimaryOneOrComesInTheOrderGiven() throws Exception {
    assertThat(names(open("visits"), "Oslo", 2)).containsExactly("b");
    assertThat(names(open("visits", "key=ID,city"), 2, "Oslo")).containsExactly("b");
  }

  @Test
  void namesAreQuoted() throws Exception {
    sql(
        "CREATE TABLE \"a\"\"`b; --\" (\"select\" integer, \"x\"\"`y\" text)",
        "INSERT INTO \"a\"\"`b; --\" VALUES (1, 'one')");
    assertThat(rows(open("a\"`b; --", "key=select", "columns=x\"`y"), 1))
        .containsExactly(Map.of("x\"`y", "one"));
    assertRefused(unchecked("a\"`b; --").layout(), "has no primary key, so key is required");
  }

  @Test
  void textThatIsNoNumberFailsAndAFractionMisses() throws Exception {
    Lookup people = open("people");
    assertThat(failure(people.get(Key.of("abc"))))
        .hasMessage("Cannot look up 'abc' in jdbc: id must be a whole number.")
        .matches(failure -> failure.kind() == Kind.BAD_KEY);
    assertThat(names(people, "7.5")).isEmpty();
  }
}
