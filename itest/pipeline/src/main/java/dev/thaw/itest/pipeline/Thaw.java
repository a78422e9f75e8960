package dev.thaw.itest.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;

/** A process of the distribution, with both its outputs as one stream of lines. */
public final class Thaw implements AutoCloseable {
  public static final Path ROOT =
      Path.of(System.getProperty("thaw.root", "../..")).toAbsolutePath().normalize();
  public static final Path HOME = ROOT.resolve("runtime/felix/target/thaw");
  public static final String SCRIPT = HOME.resolve("bin/thaw").toString();

  private static final Duration PATIENCE =
      Duration.ofSeconds(Integer.getInteger("thaw.patience", 90));
  private static final String END = "\0end";
  private static final String DONE = "that line is done";

  /** How a process ended, and what it said that was not read before. */
  public record Result(int code, String output) {
    /** The output, which must be that of a success. */
    public String success() {
      if (code != 0) {
        throw new IllegalStateException("Exit " + code + ":\n" + output);
      }
      return output;
    }
  }

  private final Process process;
  private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();

  public Thaw(ProcessBuilder command) throws IOException {
    process = command.start();
    Thread.ofPlatform().daemon().start(this::collect);
  }

  /** Any program, in a folder, with an environment in which {@code thaw} can be called. */
  public static ProcessBuilder program(Path folder, String... words) {
    ProcessBuilder command =
        new ProcessBuilder(words).directory(folder.toFile()).redirectErrorStream(true);
    command
        .environment()
        .put("XDG_CACHE_HOME", ROOT.resolve("runtime/felix/target/cache").toString());
    command.environment().put("JAVA_HOME", System.getProperty("java.home"));
    command
        .environment()
        .merge("PATH", HOME.resolve("bin").toString(), (old, bin) -> bin + ":" + old);
    // A killed process cannot remove its temporary files.
    command.environment().put("JAVA_OPTS", "-Djava.io.tmpdir=" + folder);
    return command;
  }

  public static ProcessBuilder command(Path folder, String... arguments) {
    ProcessBuilder command = program(folder, SCRIPT);
    command.command().addAll(List.of(arguments));
    return command;
  }

  public static Thaw start(Path folder, String... arguments) throws IOException {
    return new Thaw(command(folder, arguments));
  }

  /** A shell that is ready for its first line. */
  public static Thaw shell(Path folder) throws IOException, InterruptedException {
    Thaw shell = start(folder, "shell");
    var _ = shell.type("");
    return shell;
  }

  public static Result run(Path folder, String... arguments)
      throws IOException, InterruptedException {
    try (Thaw thaw = start(folder, arguments)) {
      return thaw.finish();
    }
  }

  public long pid() {
    return process.pid();
  }

  /** Reads up to a line in which a pattern is found, and returns all that was read. */
  public List<String> readUntil(String regex) throws InterruptedException {
    Pattern pattern = Pattern.compile(regex);
    List<String> read = new ArrayList<>();
    // A process may have to make its AOT cache before it can end.
    long deadline = System.nanoTime() + PATIENCE.toNanos() * (regex.equals(END) ? 3 : 1);
    while (read.isEmpty() || !pattern.matcher(read.getLast()).find()) {
      String line = lines.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
      if (line == null || (line.equals(END) && !regex.equals(END))) {
        throw new IllegalStateException(
            "No line with " + regex + " in:\n" + String.join("\n", read));
      }
      read.add(line);
    }
    return read;
  }

  /** Types a line into {@code thaw shell}, and returns what that printed. */
  public String type(String line) throws IOException, InterruptedException {
    process.outputWriter(UTF_8).append(line + "\necho " + DONE + "\n").flush();
    return allButLast(readUntil(DONE));
  }

  /** Ends the input, and waits for the process. */
  public Result finish() throws IOException, InterruptedException {
    process.getOutputStream().close();
    String output = allButLast(readUntil(END));
    return new Result(process.waitFor(), output);
  }

  /** Sends SIGTERM. */
  public Result terminate() throws IOException, InterruptedException {
    process.toHandle().destroy();
    return finish();
  }

  /** Sends SIGKILL. */
  public Result kill() throws IOException, InterruptedException {
    process.toHandle().destroyForcibly();
    return finish();
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private static String allButLast(List<String> read) {
    return String.join("\n", read.subList(0, read.size() - 1));
  }

  private void collect() {
    try (BufferedReader output = process.inputReader(UTF_8)) {
      output.lines().forEach(lines::add);
    } catch (IOException | UncheckedIOException _) {
      // The process was closed.
    } finally {
      lines.add(END);
    }
  }
}
