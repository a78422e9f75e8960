package dev.thaw.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.ThawException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;

class CommandRunnerTest {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final ByteArrayOutputStream err = new ByteArrayOutputStream();

  @CommandLine.Command(description = "Greets someone. Kindly.")
  static final class Greet implements Command.Call {
    @CommandLine.Option(names = "--name")
    String name = "world";

    @Override
    public int run(Console console) {
      try {
        console.out().write(("hello " + name).getBytes(UTF_8));
        return 0;
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  @CommandLine.Command
  record Fail(Exception failure) implements Command.Call {
    @Override
    public int run(Console console) throws Exception {
      throw failure;
    }
  }

  @Test
  void argumentsAreTakenLiterally() {
    assertThat(run(Greet::new, out, "--name", "@pom.xml")).isZero();
    assertThat(out.toString(UTF_8)).isEqualTo("hello @pom.xml");
  }

  @Test
  void helpGoesToStandardOutput() {
    assertThat(run(Greet::new, out, "--help")).isZero();
    assertThat(out.toString(UTF_8)).startsWith("Usage: thaw greet").contains("--name");
  }

  @Test
  void summaryHasTheFirstSentence() {
    assertThat(CommandRunner.summary(new TreeMap<>(Map.<String, Command>of("greet", Greet::new))))
        .isEqualTo("  greet  Greets someone.\n");
  }

  @Test
  void unknownOptionIsNamedWithoutItsValue() {
    assertThat(run(Greet::new, out, "--nane=secret")).isEqualTo(2);
    assertThat(errors())
        .containsExactly(
            "thaw greet: Unknown option --nane. Did you mean --name? See thaw greet --help.");
  }

  @Test
  void failureIsOneHarmlessLine() {
    assertThat(fail(new ThawException("No table \033[2Jx"))).isEqualTo(1);
    assertThat(errors()).containsExactly("thaw greet: No table \\u001b[2Jx");
  }

  @Test
  void missingFileIsCalledMissing() {
    assertThat(fail(new NoSuchFileException("a.csv"))).isEqualTo(1);
    assertThat(errors()).containsExactly("thaw greet: No such file or folder: a.csv");
  }

  @Test
  void lackOfMemoryOnAnotherThreadSaysWhatToDo() {
    assertThat(fail(new ExecutionException(new OutOfMemoryError()))).isEqualTo(1);
    assertThat(errors()).singleElement().asString().contains("Out of memory", "-Xmx");
  }

  @Test
  void interruptIsQuietAndNoSuccess() {
    assertThat(fail(new IllegalStateException(new InterruptedException()))).isEqualTo(130);
    assertThat(errors()).isEmpty();
  }

  @Test
  void closedPipeIsQuietAndNoSuccess() throws IOException {
    Pipe pipe = Pipe.open();
    pipe.source().close();
    try (OutputStream closed = Channels.newOutputStream(pipe.sink())) {
      assertThat(run(Greet::new, closed)).isEqualTo(141);
    }
    assertThat(errors()).isEmpty();
  }

  @Test
  void fullDiskIsAFailure() {
    OutputStream full =
        new OutputStream() {
          @Override
          public void write(int b) throws IOException {
            throw new IOException("No space left on device");
          }
        };
    assertThat(run(Greet::new, full)).isEqualTo(1);
    assertThat(errors()).containsExactly("thaw greet: No space left on device");
  }

  private int fail(Exception failure) {
    return run(() -> new Fail(failure), out);
  }

  private int run(Command command, OutputStream results, String... arguments) {
    PrintStream errors = new PrintStream(err, true, UTF_8);
    Console console =
        new Console(InputStream.nullInputStream(), results, errors, false, false, Path.of(""));
    return CommandRunner.run("thaw greet", command, List.of(arguments), console);
  }

  private List<String> errors() {
    return err.toString(UTF_8).lines().toList();
  }
}
