package dev.thaw.sink.file;

import static dev.thaw.pipeline.testing.People.commit;
import static dev.thaw.pipeline.testing.People.insert;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.APPEND;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.testing.SinkContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FileSinkTest extends SinkContract {
  /** Longer than any buffer, so it reaches the file before a commit. */
  private static final String LONG_NAME = "x".repeat(1 << 20);

  @TempDir Path folder;
  private String pipeline = "people";
  private Optional<Path> state = Optional.empty();

  @Override
  protected SinkFactory factory() {
    return new FileSinks();
  }

  @Override
  protected SinkContext context() {
    return new SinkContext(pipeline, Settings.of(Map.of("path", "out.csv"), folder), state);
  }

  @Override
  protected List<String> names() throws IOException {
    List<String> names = new ArrayList<>();
    for (String line : Files.readAllLines(out()).stream().skip(1).toList()) {
      String name = line.substring(line.lastIndexOf(',') + 1);
      var _ = line.matches("(delete|update_before).*") ? names.remove(name) : names.add(name);
    }
    return names;
  }

  private Path out() {
    return folder.resolve("out.csv");
  }

  /** Leaves the files as a kill in the middle of a transaction does. */
  private void crashWhileWriting() throws Exception {
    Path ledger = folder.resolve("out.csv.checkpoint");
    try (Sink sink = open()) {
      sink.write(commit(insert(9, LONG_NAME)), Set.of());
      Files.copy(out(), folder.resolve("data"));
      Files.copy(ledger, folder.resolve("ledger"));
    }
    Files.move(folder.resolve("data"), out(), REPLACE_EXISTING);
    Files.move(folder.resolve("ledger"), ledger, REPLACE_EXISTING);
    assertThat(Files.size(out())).isGreaterThan(1000);
  }

  @Test
  void crashIsCutBackToTheCheckpoint() throws Exception {
    crashWhileWriting();
    store("1", commit(insert(1, "Ada")));
    crashWhileWriting();
    store("2", commit(insert(2, "Bo")));
    assertThat(names()).containsExactly("Ada", "Bo");
  }

  @Test
  void someoneElsesFileIsRefused() throws Exception {
    Files.writeString(out(), "precious");
    assertThatThrownBy(this::open).hasMessageContaining("is not empty");
    assertThat(out()).hasContent("precious");
  }

  @Test
  void fileThatReplacedOursAfterACrashIsNotCut() throws Exception {
    crashWhileWriting();
    Files.writeString(out(), "precious");
    assertThatThrownBy(this::open).hasMessageContaining("was changed");
    assertThat(out()).hasContent("precious");
  }

  @Test
  void linesThatSomeoneAddedAreNotCut() throws Exception {
    store("1", commit(insert(1, "Ada")));
    Files.writeString(out(), "a note\n", APPEND);
    assertThatThrownBy(this::open).hasMessageContaining("was changed");
    assertThat(out()).content().endsWith("a note\n");
  }

  @Test
  void linesAddedWhileItIsOpenAreNotCut() throws Exception {
    try (Sink sink = open()) {
      store(sink, "1", commit(insert(1, "Ada")));
      Files.writeString(out(), "a note\n", APPEND);
    }
    assertThatThrownBy(this::open).hasMessageContaining("was changed");
    assertThat(out()).content().endsWith("a note\n");
  }

  @Test
  void fileThatIsMovedWhileOpenTakesNoMoreCommits() throws Exception {
    try (Sink sink = open()) {
      store(sink, "1", commit(insert(1, "Ada")));
      Files.move(out(), folder.resolve("rotated"));
      assertThatThrownBy(() -> store(sink, "2", commit(insert(2, "Bo"))))
          .hasMessageContaining("was changed");
    }
  }

  @Test
  void deletedFileNeedsAReload() throws Exception {
    store("1", commit(insert(1, "Ada")));
    Files.delete(out());
    try (Sink sink = open()) {
      assertThatThrownBy(sink::checkpoint).hasMessageContaining("run --reload");
      sink.reload();
      store(sink, "2", commit(insert(2, "Bo")));
    }
    assertThat(names()).containsExactly("Bo");
  }

  @Test
  void anotherPipelinesFileIsRefused() throws Exception {
    store("1", commit(insert(1, "Ada")));
    pipeline = "other";
    assertThatThrownBy(this::open).hasMessageContaining("belongs to the pipeline people");
  }

  @Test
  void stateFolderTakesTheCheckpoint() throws Exception {
    state = Optional.of(folder.resolve("state"));
    store("1", commit(insert(1, "Ada")));
    assertThat(folder.resolve("state/people.checkpoint")).exists();
    assertThat(folder.resolve("out.csv.checkpoint")).doesNotExist();
    assertThat(checkpoint()).contains("1");
  }
}
