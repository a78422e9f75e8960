package dev.thaw.shell.changelog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.Changelogs;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.tables.IcebergTables;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.BufferedFirehose;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Supply;
import dev.thaw.firehose.Type;
import dev.thaw.itest.tables.TestTable;
import dev.thaw.shell.Command;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CommandsTest {
  private static final RowSchema SCHEMA = RowSchema.of(List.of("id"), Type.Simple.INT);
  private static final Batch BATCH =
      new Batch(
          SCHEMA,
          List.of(new Row(SCHEMA, Op.INSERT, new Object[] {1})),
          null,
          new Position(""),
          true,
          null,
          1);
  private static final String LINE = "{\"op\":\"insert\",\"row\":{\"id\":1}}\n";

  /** Gives what its supply gives, and remembers what it was asked for. */
  private static final class Scripted implements Changelogs {
    Supply supply = outlet -> outlet.put(BATCH);
    Map<String, String> asked;

    @Override
    public List<Setting> settings() {
      return List.of();
    }

    @Override
    public Firehose open(Settings settings, Position after) {
      asked = settings.asMap();
      return BufferedFirehose.start("script", supply);
    }

    @Override
    public Firehose deleted(Settings settings) {
      return open(settings, null);
    }
  }

  private final Tables tables = new IcebergTables();
  private final Scripted changelogs = new Scripted();
  private final Command changes = new ChangesCommand(changelogs);
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();
  private boolean terminal;
  @TempDir Path directory;

  private int run(Command command, String arguments) {
    out.reset();
    PrintStream errors = new PrintStream(err, true, UTF_8);
    Console console =
        new Console(InputStream.nullInputStream(), out, errors, terminal, terminal, directory);
    return CommandRunner.run("thaw", command, List.of(arguments.split(" ")), console);
  }

  private void failAfterOneRow() {
    changelogs.supply =
        outlet -> {
          outlet.put(BATCH);
          throw new ThawException("A file is missing.");
        };
  }

  @Test
  void optionsBecomeSettings() {
    assertThat(run(changes, "db.t --catalog glue -P a=b=c --key x --key y --net")).isZero();
    assertThat(changelogs.asked)
        .containsAllEntriesOf(
            Map.of(
                "table",
                "db.t",
                "catalog",
                "glue",
                "catalog.a",
                "b=c",
                "key",
                "x,y",
                "net",
                "true",
                "start",
                "EARLIEST"));
    assertThat(out.toString(UTF_8)).isEqualTo(LINE);
    assertThat(err.size()).isZero();
    run(changes, "t --follow");
    assertThat(changelogs.asked).containsEntry("follow", "true").doesNotContainKey("start");
    run(new DeletedCommand(changelogs), "t --snapshot 7");
    assertThat(changelogs.asked).isEqualTo(Map.of("table", "t", "to", "7"));
  }

  @Test
  void contradictoryOptionsAreAWrongCall() {
    assertThat(run(changes, "t --from 1 --start latest")).isEqualTo(2);
    assertThat(run(changes, "t --follow --output f")).isEqualTo(2);
  }

  @Test
  void aTerminalGetsATableAndASummary() {
    terminal = true;
    run(changes, "t");
    assertThat(out.toString(UTF_8)).isEqualTo("op      id\ninsert   1\n");
    assertThat(err.toString(UTF_8)).contains("1 row in ");
  }

  @Test
  void aPartialChangelogFailsAfterItsRows() {
    failAfterOneRow();
    assertThat(run(changes, "t")).isEqualTo(1);
    assertThat(out.toString(UTF_8)).isEqualTo(LINE);
    assertThat(err.toString(UTF_8)).isEqualTo("thaw: A file is missing.\n");
  }

  @Test
  void rowsAppearWhileTheStreamIsIdle() {
    changelogs.supply =
        outlet -> {
          outlet.put(BATCH);
          while (out.size() == 0) {
            Thread.sleep(5);
          }
        };
    assertThat(run(changes, "t --follow")).isZero();
  }

  @Test
  void anOutputFileIsReplacedOnlyOnSuccess() throws IOException {
    Path file = Files.writeString(directory.resolve("out.csv"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-------"));
    Supply succeeding = changelogs.supply;
    failAfterOneRow();
    assertThat(run(changes, "t -o out.csv")).isEqualTo(1);
    assertThat(file).hasContent("old");
    changelogs.supply = succeeding;
    assertThat(run(changes, "t -o out.csv")).isZero();
    assertThat(file).hasContent("op,id\ninsert,1\n");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-------");
    assertThat(directory.toFile().list()).containsExactly("out.csv");
  }

  @Test
  void historyCountsTheSameFromSummariesAndFromManifests() {
    TestTable.create(directory.resolve("t")).insert(1, 2).deleteByPosition(1).compact().tag("v1");
    Command history = new HistoryCommand(tables);
    assertThat(run(history, "t")).isZero();
    String counted = out.toString(UTF_8);
    assertThat(counted.lines())
        .hasSize(3)
        .last()
        .asString()
        .contains("\"removed_data_files\":1", "[\"main\",\"v1\"]");
    run(history, "t --files");
    assertThat(out.toString(UTF_8).replaceAll(",\"files\":.*]", "")).isEqualTo(counted);
    assertThat(run(history, "t --branch dev")).isEqualTo(1);
    assertThat(err.toString(UTF_8)).contains("no branch dev");
  }
}
