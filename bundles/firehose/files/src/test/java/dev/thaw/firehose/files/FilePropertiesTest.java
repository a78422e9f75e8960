package dev.thaw.firehose.files;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.Zstd;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Seeded random files. The property {@code thaw.tries} asks for more. */
class FilePropertiesTest {
  private static final int TRIES = Integer.getInteger("thaw.tries", 3000);

  private final Random random = new Random(1);
  private final Folder folder;

  FilePropertiesTest(@TempDir Path directory) {
    folder = new Folder(directory);
  }

  /** A low limit on records makes the window small, so it ends at every kind of place. */
  @Test
  void resumingAtARandomPositionGivesExactlyTheRest() throws IOException {
    for (int i = 0; i < TRIES / 100; i++) {
      List<String> expected = new ArrayList<>();
      String name = any("a.csv", "a.jsonl", "a.json");
      byte[] bytes = encode(table(name, expected));
      folder.write(
          name,
          switch (random.nextInt(3)) {
            case 0 -> Folder.gzip(bytes);
            case 1 -> Zstd.compress(bytes);
            default -> bytes;
          });
      String window = "max-record-size=" + random.nextInt(400, 4000);
      List<Batch> batches = folder.batches(name, null, window);
      assertThat(Folder.show(batches)).isEqualTo(expected);

      int stop = random.nextInt(batches.size());
      int consumed = Folder.show(batches.subList(0, stop + 1)).size();
      assertThat(Folder.show(folder.batches(name, batches.get(stop).end())))
          .isEqualTo(expected.subList(consumed, expected.size()));
    }
  }

  @Test
  void anyTextGivesEntriesOrAClearError() throws IOException {
    for (int i = 0; i < TRIES; i++) {
      StringBuilder text = new StringBuilder();
      for (int parts = random.nextInt(30); parts > 0; parts--) {
        text.append(
            any(
                ",", ",", ";", "\t", "\n", "\n", "\r", "\"", " ", "a", "1", "sep=", "{", "}", "[",
                "]", "{\"a\":"));
      }
      String name = any("a.csv", "a.csv", "a.tsv", "a.json", "a.jsonl", "a");
      folder.write(name, text.toString());
      try {
        for (Batch batch : folder.batches(name, null, "trim=" + any("", "", "true"))) {
          for (int entry = 0; entry < batch.entries().size(); entry++) {
            assertThat(text).contains(batch.origins().raw(entry));
          }
        }
      } catch (ThawException e) {
        assertThat(e).hasMessageContaining("line");
      } catch (RuntimeException e) {
        throw new AssertionError(name + ": " + text, e);
      }
    }
  }

  private String table(String name, List<String> expected) {
    String end = any("\n", "\r\n", "\r");
    boolean csv = name.equals("a.csv");
    boolean array = name.equals("a.json");
    StringBuilder text =
        new StringBuilder(csv ? "Title" + end + "id;note" + end : array ? "[" + end : "");
    int line = csv ? 3 : array ? 2 : 1;
    for (int id = random.nextInt(1, 3000); id > 0; id--, line++) {
      String note = any("plain", "é東😀", "a;b", "say \"x\"", "two" + end + "lines");
      if (id % 50 == 7 && expected.size() > 1) {
        text.append(csv ? "1;2;3" : "{\"id\" 1}");
        expected.add("!" + line);
      } else if (csv) {
        text.append(id + ";\"" + note.replace("\"", "\"\"") + "\"");
        line += note.contains(end) ? 1 : 0;
        expected.add("{id=" + id + ", note=" + note + "}");
      } else {
        String escaped = note.replace("\"", "\\\"").replace("\r", "\\r").replace("\n", "\\n");
        text.append("{\"id\":" + id + ",\"note\":\"" + escaped + "\"}");
        expected.add("{id=" + id + ", note=" + note + "}");
      }
      text.append(array ? (id > 1 ? "," : "]") : "")
          .append(id > 1 || random.nextBoolean() ? end : "");
    }
    return text.toString();
  }

  private byte[] encode(String text) {
    String charset = any("UTF-8", "UTF-8", "UTF-16LE", "UTF-16BE");
    boolean marked = !charset.equals("UTF-8") || random.nextBoolean();
    return ((marked ? "\uFEFF" : "") + text).getBytes(Charset.forName(charset));
  }

  private String any(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
