package dev.thaw.shell.firehose;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.firehose.files.FileFirehoses;
import dev.thaw.shell.CommandRunner;
import dev.thaw.shell.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class SampleTest {
  private record Result(int code, String out, String err) {}

  @TempDir private Path directory;

  @Test
  void aTableShowsRowsBadRecordsFindingsAndTypes() throws IOException {
    write("a.csv", "id;zip;net sum;day\n1;02134;1,50;2027-01-05\n2;x;y;z;extra\n3;94110;12,00\n");
    assertThat(sample("a.csv", "--format", "table").out())
        .isEqualTo(
            """
            id  zip    net sum  day
            1   02134  1,50     2027-01-05
            ! a.csv, line 3: The row has 5 cells, and the table 4 columns.
            !   2;x;y;z;extra
            3   94110  12,00    NULL

            2 rows, 1 bad record.
            Found file: a.csv; format: csv; encoding: UTF-8; delimiter: semicolon; header: line 1
            Suggested: --types 'id=long,net sum=decimal,day=date'
            """);
  }

  @Test
  void badRecordsArePartOfTheSampleAndNameTheDecidingOption() throws IOException {
    write("a.csv", "day\n2027-01-05\n03/04/2027\n");
    Result result = sample("a.csv", "--types", "day=date");
    assertThat(result.code()).isZero();
    assertThat(result.out().lines())
        .satisfiesExactly(
            row ->
                assertThat(row)
                    .isEqualTo("{\"row\":{\"day\":\"2027-01-05\"},\"raw\":\"2027-01-05\"}"),
            bad ->
                assertThat(bad).startsWith("{\"error\":true,\"line\":3,").contains("--date-order"));
    assertThat(sample("a.csv", "--types", "day=date", "--date-order", "dmy").out())
        .contains("2027-04-03");
  }

  @Test
  void stopsAtTheLimitOrOnAQuietSource() throws IOException {
    write("a.jsonl", "{}\n".repeat(150));
    assertThat(sample("a.jsonl").out()).hasLineCount(100);
    Result quiet = sample("--follow", "a.jsonl", "--limit", "0", "--wait", "1s");
    assertThat(quiet.code()).isZero();
    assertThat(quiet.out()).hasLineCount(150);
    assertThat(quiet.err()).contains("Stopped after 1s");
  }

  @Test
  void noControlCharacterGetsThrough() throws IOException {
    write("a.csv", "a\033[2J,n\u009b\nx\033]0;t\007,1\n\033c,1,\033c\n");
    for (String format : List.of("table", "jsonl")) {
      Result result = sample("a.csv", "--format", format);
      assertThat(result.out() + result.err())
          .contains("\\u001b")
          .doesNotContainPattern("[\\p{Cc}&&[^\\n]]");
    }
  }

  @Test
  void aFailureComesAfterTheRowsBeforeItAsOneLine() throws IOException {
    Files.write(directory.resolve("a.txt"), new byte[] {'a', '\n', 'x', '\n', (byte) 0xe9, '\n'});
    Result result = sample("a.txt", "--input-format", "csv");
    assertThat(result.code()).isOne();
    assertThat(result.out()).hasLineCount(1);
    assertThat(result.err()).hasLineCount(1).contains("a.txt, line 3", "--encoding");
    assertThat(sample("ftp://me:secret@example/a").err())
        .contains("files")
        .doesNotContain("secret");
    assertThat(sample("a.txt", "--wait", "soon").code()).isEqualTo(CommandRunner.WRONG_CALL);
  }

  @Test
  void standardInputIsRefusedWhereTheConsoleHasAnother() {
    Result result = sample("-");
    assertThat(result.code()).isOne();
    assertThat(result.err()).hasLineCount(1).contains("inside a shell");
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(directory.resolve(name), text);
  }

  private Result sample(String... arguments) {
    SampleCommand command = new SampleCommand();
    command.addSource(new FileFirehoses(), Map.of("service.name", "files"));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ByteArrayOutputStream err = new ByteArrayOutputStream();
    Console console =
        new Console(
            InputStream.nullInputStream(),
            out,
            new PrintStream(err, true, UTF_8),
            false,
            false,
            directory);
    int code = CommandRunner.run("thaw sample", command, List.of(arguments), console);
    return new Result(code, out.toString(UTF_8), err.toString(UTF_8));
  }
}
