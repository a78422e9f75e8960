package dev.thaw.firehose.files;

import static dev.thaw.firehose.files.FollowTest.line;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.firehose.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
  private final Folder folder;

  ResumeTest(@TempDir Path directory) {
    folder = new Folder(directory);
  }

  @Test
  void aFileThatChangedUnderThePositionIsRefused() throws IOException {
    String rows = line(1).repeat(5000);
    for (String changed :
        List.of(rows + line(2) + rows + line(9), rows, line(1) + rows + line(3) + rows)) {
      folder.write("a.jsonl", rows + line(3) + rows);
      Position end = folder.end("a.jsonl");
      folder.write("a.jsonl", changed);
      assertThatThrownBy(() -> folder.open("a.jsonl", end, "follow=true"))
          .hasMessageContainingAll("a.jsonl", "has changed");
    }
  }

  @Test
  void aLastLineThatHasGrownSinceIsRefused() throws IOException {
    folder.write("a.csv", "id,n\n1,a");
    Position end = folder.end("a.csv");
    folder.write("a.csv", "id,n\n1,a\n2,b");
    assertThat(rest("a.csv", end)).containsExactly("{id=2, n=b}");
    folder.write("a.csv", "id,n\n1,ab\n");
    assertThatThrownBy(() -> rest("a.csv", end)).hasMessageContainingAll("line 2", "has grown");
  }

  @Test
  void aFinishedFileMayGoButNotAHalfReadOne() throws IOException {
    Path first = folder.write("b.jsonl", line(1).repeat(60_000));
    Position half = folder.batches(".", null).getFirst().end();
    Position end = folder.end(".");
    Files.delete(first);
    folder.write("a.jsonl", line(2));
    assertThat(rest(".", end)).containsExactly("{id=2}");
    assertThatThrownBy(() -> rest(".", half)).hasMessageContainingAll("b.jsonl", "removed");
  }

  @Test
  void catchesUpThroughRotationsThatCameInBetween() throws IOException {
    Path file = folder.write("a.jsonl", line(1));
    Position end = folder.end("a.jsonl");
    age(folder.write("a.jsonl.3", line(0)), 1);
    age(folder.write("a.jsonl.2.gz", Folder.gzip((line(1) + line(2)).getBytes(UTF_8))), 2);
    age(folder.write("a.jsonl.1", line(3)), 3);
    Files.writeString(file, line(4));
    assertThat(rest("a.jsonl", end)).containsExactly("{id=2}", "{id=3}", "{id=4}");
  }

  @Test
  void resumesFarIntoALargeFile() throws IOException {
    folder.write("a.csv", "id,n\n" + ("1," + "x".repeat(99_997) + "\n").repeat(350));
    Position end = folder.end("a.csv");
    folder.append("a.csv", "2,y\n3,y,z\n");
    assertThat(rest("a.csv", end)).containsExactly("{id=2, n=y}", "!353");
  }

  private List<String> rest(String path, Position after) throws IOException {
    return Folder.show(folder.batches(path, after));
  }

  private static void age(Path file, int second) throws IOException {
    Files.setLastModifiedTime(file, FileTime.fromMillis(1000L * second));
  }
}
