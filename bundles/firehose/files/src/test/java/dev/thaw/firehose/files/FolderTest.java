package dev.thaw.firehose.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import com.github.luben.zstd.Zstd;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Reading;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class FolderTest {
  private static final byte[] ROW = "{\"id\":1}\n".getBytes(UTF_8);

  private final Folder folder;

  FolderTest(@TempDir Path directory) {
    folder = new Folder(directory);
  }

  @Test
  void readsDataFilesInNaturalOrderAndPassesOverTheRest() throws IOException {
    for (String name :
        new String[] {"p-10.csv", "p-9.csv", "q/r.csv", ".p.csv", "_tmp/p.csv", "notes.md"}) {
      folder.write("in [1]/" + name, "file\n" + name);
    }
    assertThat(folder.read("in [1]"))
        .containsExactly("{file=p-9.csv}", "{file=p-10.csv}", "{file=q/r.csv}");
    assertThat(folder.read("in [1]/p-?.*")).containsExactly("{file=p-9.csv}");
    assertThat(folder.read("in [1]/**/*.csv")).hasSize(3);
    assertThatThrownBy(() -> folder.open("*.csv", null)).hasMessage("No file matches *.csv");
    assertThatThrownBy(() -> folder.open("a.csv", null)).hasMessage("No such file: a.csv");
  }

  @Test
  void compressedDataThatIsCutAnywhereIsAFailure() throws IOException {
    for (byte[] member : new byte[][] {Folder.gzip(ROW), Zstd.compress(ROW)}) {
      byte[] two = Arrays.copyOf(member, 2 * member.length);
      System.arraycopy(member, 0, two, member.length, member.length);
      folder.write("a.jsonl.gz", two);
      assertThat(folder.read("a.jsonl.gz")).hasSize(2);
      for (int length = 1; length < two.length; length++) {
        folder.write("a.jsonl.gz", Arrays.copyOf(two, length));
        if (length != member.length) {
          assertThatThrownBy(() -> folder.read("a.jsonl.gz"), "%d bytes", length)
              .isInstanceOf(ThawException.class);
        }
      }
    }
  }

  @Test
  @DisabledOnOs(WINDOWS)
  void readsEveryGzipMemberFromASlowPipeAndCanBeClosedWhileItWaits() throws Exception {
    Path pipe = folder.path().resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    try (Firehose firehose = folder.open("pipe", null);
        OutputStream out = Files.newOutputStream(pipe)) {
      for (int member = 0; member < 3; member++) {
        out.write(Folder.gzip(ROW));
        assertThat(Reading.id(firehose.nextRow())).isOne();
        Thread.sleep(20);
      }
      firehose.close();
      assertThat(Thread.getAllStackTraces().keySet())
          .noneMatch(t -> t.getName().equals("thaw-files"));
    }
  }
}
