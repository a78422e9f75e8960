package dev.thaw.shell.verify;

import static dev.thaw.firehose.Op.DELETE;
import static dev.thaw.firehose.Op.INSERT;
import static dev.thaw.firehose.Op.UPDATE_BEFORE;
import static dev.thaw.itest.tables.TestTable.keys;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.Settings;
import dev.thaw.changelog.Tables;
import dev.thaw.itest.tables.TestTable;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import dev.thaw.shell.Verifier;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class VerifyCommandTest {
  private final Tables tables = ServiceLoader.load(Tables.class).findFirst().orElseThrow();
  private final ScriptedChangelogs changelog = new ScriptedChangelogs();
  private final VerifyCommand command = new VerifyCommand(tables, changelog);
  private final ByteArrayOutputStream output = new ByteArrayOutputStream();
  @TempDir Path folder;
  private TestTable table;

  @BeforeEach
  void createTable() {
    table = TestTable.create(folder.resolve("orders")).insert(1, 2, 3).deleteByKey(2).compact();
  }

  @Test
  void aRightChangelogAgrees() {
    changelog.say(table.snapshot(1), INSERT, 1, 2, 3).say(table.snapshot(2), DELETE, 2);
    assertThat(verify("orders")).isZero();
    assertThat(output.toString(UTF_8).lines())
        .containsExactly(
            "ok      snapshot " + table.snapshot(1) + ": +3 -0, 3 rows",
            "ok      snapshot " + table.snapshot(2) + ": +0 -1, 2 rows",
            "ok      snapshot " + table.snapshot(3) + ": +0 -0, 2 rows",
            "The changelog agrees with full scans on 3 commits.");
  }

  @Test
  void aMissingAndADoubledRowAreShown() {
    changelog.say(table.snapshot(1), INSERT, 1, 2).say(table.snapshot(2), DELETE, 2, 2);
    assertDiffers(
        "scans +1 -0, changelog +0 -0: id=3, name=\"name-3\"",
        "scans +0 -1, changelog +0 -2: id=2, name=\"name-2\"",
        "on 2 of 3 commits");
  }

  @Test
  void aRowThatWasOnlyCarriedOverIsADifference() {
    changelog.say(table.snapshot(1), INSERT, 1, 2, 3).say(table.snapshot(2), DELETE, 2);
    changelog.say(table.snapshot(3), DELETE, 1).say(table.snapshot(3), INSERT, 1);
    assertDiffers("scans +0 -0, changelog +1 -1: id=1");
  }

  @Test
  void aChangeUnderTheWrongCommitIsADifference() {
    changelog.say(table.snapshot(1), INSERT, 1, 2, 3).say(table.snapshot(3), DELETE, 2);
    assertDiffers("on 2 of 3 commits");
  }

  @Test
  void aCommitOutOfRangeIsADifference() {
    changelog.say(table.snapshot(1), INSERT, 1, 2, 3).say(table.snapshot(2), DELETE, 2);
    changelog.say(42, INSERT, 9);
    assertDiffers("DIFFERS snapshot 42");
  }

  @Test
  void halfAnUpdateIsADifference() {
    changelog.say(table.snapshot(1), INSERT, 1, 2, 3).say(table.snapshot(2), UPDATE_BEFORE, 2);
    assertDiffers("half an update");
  }

  @Test
  void aRangeIsCheckedByItsEnds() {
    table.tag("start").insert(4, 5).deleteByPosition(1, 4).tag("end").insert(6);
    changelog.say(table.snapshot(5), DELETE, 1).say(table.snapshot(5), INSERT, 5);
    assertThat(verify("orders", "--from", "start", "--to", "end", "--net")).isZero();
  }

  @Test
  void aSmallBudgetChangesNothing() throws Exception {
    table.tag("start").insert(keys(10, 600)).deleteByKey(keys(100, 199));
    Settings settings = Settings.of(Map.of("table", "orders", "from", "start"), folder);
    assertThat(new TableCheck(tables, changelog, 16 << 10).run(settings, output)).isFalse();
    assertThat(output.toString(UTF_8))
        .contains(": +591 -0, 593 rows", "and 581 more", ": +0 -100, 493 rows", "and 90 more");
  }

  @Test
  void equalityDeletesOnUuidsApplyWhateverTheirBoundsSay() {
    Schema schema = new Schema(Types.NestedField.required(1, "id", Types.UUIDType.get()));
    TestTable.at(folder.resolve("uuids"))
        .schema(schema)
        .create()
        .insert(keys(1, 50))
        .deleteByKey(7);
    verify("uuids", "--columns", "ID", "--key", "id", "-P", "unused=1");
    assertThat(output.toString(UTF_8)).contains(": +0 -1, 49 rows");
  }

  @Test
  void aMissingFileIsNamed() throws Exception {
    Path file = Path.of(table.dataFiles().getFirst().location());
    Files.delete(file);
    assertDiffers("verify: Cannot ", file.getFileName().toString());
  }

  @Test
  void otherFilesGoToTheVerifierThatAcceptsThem() {
    assertThat(verify("mirror.cfg")).isEqualTo(CommandRunner.FAILURE);
    command.addVerifier(
        new Verifier() {
          @Override
          public boolean accepts(Path file) {
            return file.toString().endsWith(".cfg");
          }

          @Override
          public boolean verify(Path file, Console console) {
            return file.equals(folder.resolve("mirror.cfg"));
          }
        });
    assertThat(verify("mirror.cfg")).isZero();
    assertThat(verify("other.cfg")).isEqualTo(CommandRunner.FAILURE);
    assertThat(verify("mirror.cfg", "--net")).isEqualTo(CommandRunner.WRONG_CALL);
  }

  private void assertDiffers(String... texts) {
    assertThat(verify("orders")).isEqualTo(CommandRunner.FAILURE);
    assertThat(output.toString(UTF_8)).contains(texts);
  }

  private int verify(String... arguments) {
    PrintStream err = new PrintStream(output, true, UTF_8);
    Console console = new Console(InputStream.nullInputStream(), output, err, false, false, folder);
    return CommandRunner.run("verify", command, List.of(arguments), console);
  }
}
