package dev.thaw.firehose.files;

import static java.util.stream.Collectors.joining;

import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseContract;
import dev.thaw.firehose.Position;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Nested;

class FileContractTest {
  private static final String PADDING = "x".repeat(30);

  abstract static class OfFolder extends FirehoseContract {
    Folder folder() {
      return new Folder(directory);
    }

    @Override
    protected Firehose open(boolean follow, Position after) throws IOException {
      return folder().open(".", after, "follow=" + follow, "max-record-size=16k");
    }

    @Override
    protected boolean appendFailure() throws IOException {
      return Files.exists(folder().write("z.csv.gz", new byte[] {0x1f, (byte) 0x8b, 8, 0}));
    }

    Optional<String> appendLine(String name, String line) throws IOException {
      folder().append(name, line + "\n");
      return Optional.of(line);
    }

    static String rows(int firstId, int count, String before, String after) {
      return IntStream.range(firstId, firstId + count)
          .mapToObj(id -> before + id + after)
          .collect(joining());
    }
  }

  @Nested
  class Csv extends OfFolder {
    @Override
    protected void append(int firstId, int count) throws IOException {
      String header = Files.exists(directory.resolve("a.csv")) ? "" : "id,note\r\n";
      folder().append("a.csv", header + rows(firstId, count, "", ",\"é\n" + PADDING + "\"\r\n"));
    }

    @Override
    protected Optional<String> appendBadRecord() throws IOException {
      return appendLine("a.csv", "1,2,3");
    }
  }

  @Nested
  class JsonLines extends OfFolder {
    @Override
    protected void append(int firstId, int count) throws IOException {
      folder()
          .append("a.jsonl", rows(firstId, count, "{\"id\":", ",\"note\":\"" + PADDING + "\"}\n"));
    }

    @Override
    protected Optional<String> appendBadRecord() throws IOException {
      return appendLine("a.jsonl", "{\"id\":");
    }
  }

  @Nested
  class ArraysInManyFiles extends OfFolder {
    private int files;

    @Override
    protected void append(int firstId, int count) throws IOException {
      String objects = rows(firstId, count, ",{\"id\":", ",\"note\":\"" + PADDING + "\"}");
      folder().write(files++ + ".json", "[" + objects.substring(1) + "]");
    }

    @Override
    protected Optional<String> appendBadRecord() throws IOException {
      return appendLine(files++ + ".json", "{\"id\": tru}");
    }
  }
}
