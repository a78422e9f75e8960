package dev.thaw.firehose.files;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FileListingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "a.jsonl, in/../a.jsonl, true",
    "a.jsonl, b.jsonl, false",
    "in, in/deep/z.jsonl, true",
    "in, in/z.txt, false",
    "in, in/_out/z.jsonl, false",
    "in, z.jsonl, false",
    "in/*.csv, in/z.csv, true",
    "in/*.csv, in/deep/z.csv, false",
    "**/*.csv, in/deep/z.csv, true"
  })
  void knowsWhetherItWouldReadAFileThatIsYetToCome(String path, String name, boolean read)
      throws Exception {
    Files.createDirectories(folder.resolve("in/deep"));
    Settings settings = Settings.of(Map.of("path", path), folder);
    assertThat(new FileFirehoses().reads(settings, folder.resolve(name))).isEqualTo(read);
  }
}
