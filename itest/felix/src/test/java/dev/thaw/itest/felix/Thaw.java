package dev.thaw.itest.felix;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;

/**
 * The archive, unpacked in a path with a space and called through a link, with a home of its own.
 */
final class Thaw {
  private static final Duration PATIENCE = Duration.ofSeconds(90);

  record Result(int code, String out, String err) {}

  private static Path unpacked;

  final Map<String, String> environment = new HashMap<>();
  private final Path folder;

  Thaw(Path folder) throws Exception {
    this.folder = folder;
    Files.createSymbolicLink(folder.resolve("thaw"), installation().resolve("bin/thaw"));
    environment.put("HOME", folder.toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put(
        "JAVA_OPTS", "-Djava.io.tmpdir=" + Files.createDirectory(folder.resolve("tmp")));
    environment.put("XDG_CACHE_HOME", installation().resolveSibling("a cache").toString());
  }

  static synchronized Path installation() throws Exception {
    if (unpacked == null) {
      Path parent = Files.createTempDirectory(Path.of("target").toAbsolutePath(), "un packed");
      Path home = Files.createDirectory(parent.resolve("thaw"));
      String archive = System.getProperty("thaw.archive");
      ProcessBuilder tar = new ProcessBuilder("tar", "xzf", archive, "--strip-components=1");
      assertThat(tar.directory(home.toFile()).start().waitFor()).as("tar's exit code").isZero();
      unpacked = home;
    }
    return unpacked;
  }

  static void eventually(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      assertThat(deadline - System.nanoTime()).as("time left until %s", what).isPositive();
      Thread.sleep(50);
    }
  }

  ProcessBuilder process(String... arguments) {
    List<String> command = new ArrayList<>(List.of(folder.resolve("thaw").toString()));
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    builder.environment().keySet().removeIf(name -> name.startsWith("THAW_"));
    builder.environment().putAll(environment);
    return builder;
  }

  Result run(String... arguments) throws Exception {
    return feed("", arguments);
  }

  Result feed(String input, String... arguments) throws Exception {
    Path out = Files.createTempFile(folder, "out", "");
    Path err = Files.createTempFile(folder, "err", "");
    Process process =
        process(arguments)
            .redirectInput(
                Files.writeString(Files.createTempFile(folder, "in", ""), input).toFile())
            .redirectOutput(out.toFile())
            .redirectError(err.toFile())
            .start();
    return new Result(end(process), Files.readString(out), Files.readString(err));
  }

  static int end(Process process) throws InterruptedException {
    try {
      assertThat(process.waitFor(PATIENCE)).as("the process ended").isTrue();
      return process.exitValue();
    } finally {
      process.toHandle().destroyForcibly();
    }
  }

  /** {@code thaw serve} on the folders etc and deploy, ready to be attached to. */
  Server serve() throws Exception {
    Files.createDirectories(folder.resolve("etc"));
    Files.createDirectories(folder.resolve("deploy"));
    Path log = folder.resolve("serve.log");
    Server server =
        new Server(
            process("serve", "--etc", "etc", "--deploy", "deploy")
                .redirectError(log.toFile())
                .start(),
            log);
    try {
      server.awaitLog("A shell can attach");
    } catch (AssertionError e) {
      server.process().destroyForcibly();
      throw e;
    }
    return server;
  }

  record Server(Process process, Path file) implements AutoCloseable {
    String log() throws IOException {
      return Files.readString(file);
    }

    void awaitLog(String text) throws Exception {
      eventually("the log has: " + text, () -> log().contains(text) || !process.isAlive());
      assertThat(log()).contains(text);
    }

    @Override
    public void close() throws InterruptedException {
      process.destroy();
      assertThat(end(process)).as("the server's exit code after SIGTERM").isZero();
    }
  }
}
