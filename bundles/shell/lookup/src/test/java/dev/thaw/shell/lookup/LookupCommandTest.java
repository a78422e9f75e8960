package dev.thaw.shell.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.lookup.Lookups;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LookupCommandTest {
  private static final String CUSTOMERS =
      "jdbc --set url=jdbc:sqlite:crm.db --set table=customers ";
  private static final String ANN = "{\"key\":\"7\",\"rows\":[{\"id\":7,\"name\":\"Ann, B\"}]}\n";
  private static final String NOBODY = "{\"key\":\"8\",\"rows\":[]}\n";

  @TempDir static Path folder;

  private record Result(int code, String out, String err) {}

  @BeforeAll
  static void createDatabase() throws SQLException {
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("crm.db"));
        Statement statement = database.createStatement()) {
      statement.execute("CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT)");
      statement.execute("INSERT INTO customers VALUES (7, 'Ann, B')");
    }
  }

  @Test
  void printsALineForEachKeyInOrder() {
    assertThat(run(CUSTOMERS + "--set key=id 8 7 8"))
        .isEqualTo(new Result(0, NOBODY + ANN + NOBODY, ""));
  }

  @Test
  void readsKeysFromAFileAsWindowsSavesIt() {
    assertThat(run(CUSTOMERS, "\uFEFF7\r\n\r\n8".getBytes(UTF_8)))
        .isEqualTo(new Result(0, ANN + NOBODY, ""));
  }

  @Test
  void keepsTheOrderOfManyKeys() {
    List<String> keys = IntStream.range(10, 20_000).mapToObj(String::valueOf).toList();
    assertThat(run(CUSTOMERS, String.join("\n", keys).getBytes(UTF_8)).out())
        .isEqualTo(keys.stream().map(key -> NOBODY.replace("8", key)).collect(joining()));
  }

  @Test
  void aCompositeKeyIsALineOfCsv() {
    assertThat(run(CUSTOMERS + "--set key=name,id", "\"Ann, B\",7".getBytes(UTF_8)).out())
        .contains("\"id\":7");
  }

  @Test
  void aBadLineIsNamedAfterTheAnswersBeforeIt() {
    assertThat(run(CUSTOMERS, "7\nabc\n8\n".getBytes(UTF_8)))
        .isEqualTo(
            new Result(
                1,
                ANN,
                "lookup: Line 2: Cannot look up 'abc' in jdbc: id must be a whole number.\n"));
    assertThat(run(CUSTOMERS, new byte[] {'7', '\n', -1}))
        .isEqualTo(new Result(1, ANN, "lookup: Line 2: It is not UTF-8 text.\n"));
    assertThat(run(CUSTOMERS, new byte[2 << 20]).err())
        .isEqualTo("lookup: Line 1: It is longer than 1 MiB.\n");
  }

  @Test
  void explainsEachAttemptOnStandardError() {
    Result result = run(CUSTOMERS + "--explain 7");
    assertThat(result.out()).isEqualTo(ANN);
    assertThat(result.err())
        .contains("key 7: attempt 1 answered in ", "jdbc: lookups 1, misses 0, reads 1, retries 0");
  }

  @Test
  void helpsWithNames() {
    assertThat(run("jbdc 7")).matches(r -> r.code() == 2 && r.err().contains("Did you mean jdbc?"));
    assertThat(run(CUSTOMERS + "--set colums=id 7").err()).contains("Did you mean columns?");
    assertThat(run("jdbc --settings").out()).contains("url ", "deadline ");
  }

  private static Result run(String arguments) {
    return run(arguments, new byte[0]);
  }

  private static Result run(String arguments, byte[] input) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            new ByteArrayInputStream(input),
            out,
            new PrintStream(err, true, UTF_8),
            false,
            false,
            folder);
    int code =
        CommandRunner.run(
            "lookup",
            new LookupCommand(Lookups.load()),
            List.of(arguments.strip().split(" ", -1)),
            console);
    return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
  }
}
