package dev.thaw.itest.changelog;

import static dev.thaw.itest.tables.TestTable.keys;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.changelog.iceberg.IcebergChangelogs;
import dev.thaw.itest.tables.TestTable;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.verify.VerifyCommand;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code thaw verify} and the changelog mean the same by each option and each type. */
class VerifyTest {
  @TempDir static Path folder;

  @BeforeAll
  static void createTable() {
    TestTable table = TestTable.at(folder).version(3).schema(TypesTest.everyType()).create();
    table.insert(keys(1, 40)).tag("first").upsert(1, 20).updateByPosition(2, 21).tag("undone");
    table.rollbackTo(table.snapshot(2)).updateByRewrite(3, 22).compact().tag("last");
    table.alter(schema -> schema.deleteColumn("c3")).onBranch("side").deleteByKey(4, 23);
  }

  @ParameterizedTest
  @CsvSource({
    "--start=earliest, 4 commits",
    "--start=current, 1 commit",
    "--from=first --to=last, 3 commits",
    "--from=first --net --key=id, 1 commit",
    "--from=undone, 3 commits",
    "--from=last, 0 commits",
    "--branch=side, 5 commits",
    "--columns=C21.inner --columns=id --columns=c21.x --where=id>2, 4 commits"
  })
  void theyAgree(String options, String commits) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    PrintStream err = new PrintStream(output, true, UTF_8);
    Console console = new Console(InputStream.nullInputStream(), output, err, false, false, folder);
    try (IcebergChangelogs changelogs = Engine.FAST.start()) {
      VerifyCommand verify = new VerifyCommand(Engine.TABLES, changelogs);
      int exit = CommandRunner.run("verify", verify, List.of((". " + options).split(" ")), console);
      assertThat(output.toString(UTF_8)).endsWith("agrees with full scans on " + commits + ".\n");
      assertThat(exit).isZero();
    }
  }
}
