package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Read;
import dev.thaw.firehose.Reading;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(30)
class FollowTest {
  private final Folder folder;
  private Firehose firehose;

  FollowTest(@TempDir Path directory) {
    folder = new Folder(directory);
  }

  @AfterEach
  void close() {
    firehose.close();
  }

  @Test
  void waitsForTheFileAndForTheRestOfEachRecord() throws IOException {
    follow("a.csv");
    folder.append("a.csv", "id,note\n1,a\n2,");
    expect("{id=1, note=a}");
    folder.append("a.csv", "\"b\n");
    expect();
    assertThat(firehose.facts()).containsEntry("waiting for", "the rest of the record on line 3");
    folder.append("a.csv", "c\"\r");
    expect();
    folder.append("a.csv", "\n3,d,e\n");
    expect("{id=2, note=b\nc}", "!5");
  }

  @Test
  void aLastLineCountsOnceItsFileHasSettled() throws IOException {
    folder.write("a.csv", "id,note\n1,a");
    follow("a.csv", "settle=50ms");
    expect("{id=1, note=a}");
  }

  @Test
  void readsARenamedFileToItsEndAndThenItsSuccessor() throws IOException {
    try (Writer old = Files.newBufferedWriter(folder.path().resolve("a.jsonl"))) {
      old.append(line(1)).flush();
      follow("a.jsonl");
      expect("{id=1}");
      folder.rename("a.jsonl", "a.jsonl.1");
      old.append(line(2)).flush();
      folder.write("a.jsonl", line(3));
      assertThat(Arrays.asList(next(), next())).containsExactlyInAnyOrder("{id=2}", "{id=3}");
      old.append(line(4)).flush();
      expect("{id=4}");
    }
  }

  @Test
  void aRotatedAndCompressedFileIsNotReadAgainThoughItMatches() throws IOException {
    folder.write("a.jsonl", line(1));
    follow("a.jsonl*");
    expect("{id=1}");
    folder.rename("a.jsonl", "a.jsonl.1");
    expect();
    folder.write("a.jsonl.1.gz", Folder.gzip(line(1).getBytes(UTF_8)));
    expect();
    Files.delete(folder.path().resolve("a.jsonl.1"));
    folder.write("a.jsonl", line(2));
    expect("{id=2}");
  }

  @Test
  void aCopyIsNotReadWhileHalfWrittenNorAfterItsOriginalIsCut() throws IOException {
    folder.write("a.jsonl", line(1) + line(2));
    follow(".");
    expect("{id=1}", "{id=2}");
    folder.write("a.jsonl.1", line(1));
    expect();
    folder.append("a.jsonl.1", line(2));
    folder.append("a.jsonl", line(3));
    expect("{id=3}");
    folder.write("a.jsonl", line(4));
    expect("{id=4}");
    folder.write("a.jsonl.1.gz", Folder.gzip((line(1) + line(2)).getBytes(UTF_8)));
    Files.delete(folder.path().resolve("a.jsonl.1"));
    expect();
  }

  @Test
  void aRotatedNameWithOtherContentIsRead() throws IOException {
    folder.write("a.jsonl", line(1) + line(2));
    follow(".");
    expect("{id=1}", "{id=2}");
    folder.write("a.jsonl.1", line(7));
    expect("{id=7}");
  }

  @Test
  void aFileMovedToASubfolderIsNotReadAgain() throws IOException {
    folder.write("a.jsonl", line(1));
    Files.createDirectory(folder.path().resolve("done"));
    follow(".");
    expect("{id=1}");
    folder.rename("a.jsonl", "done/a.jsonl");
    expect();
    folder.append("done/a.jsonl", line(2));
    expect("{id=2}");
  }

  @Test
  void aTruncatedFileStartsAnewEvenIfItHasGrownPastTheOldEnd() throws IOException {
    folder.write("a.csv", "id,n\n1,a\n");
    follow("a.csv");
    expect("{id=1, n=a}");
    folder.write("a.csv", "id,m\n2,b\n3,c\n");
    expect("{id=2, m=b}", "{id=3, m=c}");
  }

  @Test
  void aDeletedFileIsReadToItsEndAndItsHalfLineIsABadRecord() throws IOException {
    folder.write("a.jsonl", line(1));
    follow("a.jsonl", "poll=300ms");
    assertThat(next()).isEqualTo("{id=1}");
    folder.append("a.jsonl", line(2) + "{\"id\":3");
    Files.delete(folder.path().resolve("a.jsonl"));
    expect("{id=2}", "!3");
  }

  @Test
  void aCompressedFileThatIsStillBeingWrittenIsNoFailure() throws IOException {
    byte[] packed = Folder.gzip((line(1) + line(2)).getBytes(UTF_8));
    Path file = folder.write("a.jsonl.gz", Arrays.copyOf(packed, 12));
    follow(".");
    expect();
    Files.write(file, Arrays.copyOfRange(packed, 12, packed.length), APPEND);
    expect("{id=1}", "{id=2}");
  }

  private void follow(String path, String... settings) throws IOException {
    String[] all = Arrays.copyOf(settings, settings.length + 1);
    all[settings.length] = "follow=true";
    firehose = folder.open(path, null, all);
  }

  /** These entries come, and no more. */
  private void expect(String... entries) throws IOException {
    for (String entry : entries) {
      assertThat(next()).isEqualTo(entry);
    }
    assertThat(Reading.nextNothing(firehose, Duration.ofMillis(100))).isEqualTo(Read.Nothing.IDLE);
  }

  private String next() throws IOException {
    return Folder.show(firehose.nextRowWithRaw().entry());
  }

  static String line(int id) {
    return "{\"id\":" + id + "}\n";
  }
}
