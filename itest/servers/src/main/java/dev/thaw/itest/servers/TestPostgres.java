package dev.thaw.itest.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A new PostgreSQL cluster, whose user "thaw" needs no password. */
public final class TestPostgres implements AutoCloseable {
  private static final boolean ROOT = "root".equals(System.getProperty("user.name"));

  private final Path control;
  private final Path data;
  private final int port;

  /** Makes the cluster and starts it. */
  public TestPostgres() throws IOException {
    String[] debian =
        IntStream.iterate(20, version -> version >= 14, version -> version - 1)
            .mapToObj(version -> "/usr/lib/postgresql/" + version + "/bin")
            .toArray(String[]::new);
    control = LocalServer.find("pg_ctl", "THAW_PG_CTL", debian);
    port = LocalServer.freePort();
    data = Files.createTempDirectory("thaw-postgres-");
    if (ROOT) {
      var users = data.getFileSystem().getUserPrincipalLookupService();
      Files.setOwner(data, users.lookupPrincipalByName("nobody"));
    }
    control("init", "-o", "-U thaw -A trust -E UTF8 --no-locale --no-sync");
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    start();
  }

  public int port() {
    return port;
  }

  public String url() {
    return "jdbc:postgresql://127.0.0.1:" + port + "/postgres?user=thaw";
  }

  public void start() throws IOException {
    String options = "-F -h 127.0.0.1 -k '' -p " + port;
    control("start", "-o", options, "-l", data.resolve("log").toString());
  }

  /** Stops the server as a crash would. */
  public void stop() throws IOException {
    control("stop", "-m", "immediate");
  }

  @Override
  public synchronized void close() {
    try {
      if (Files.exists(data.resolve("postmaster.pid"))) {
        stop();
      }
      if (Files.exists(data)) {
        try (Stream<Path> files = Files.walk(data)) {
          for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
            Files.delete(file);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void control(String... arguments) throws IOException {
    // PostgreSQL does not run as root.
    List<String> command =
        new ArrayList<>(ROOT ? List.of("runuser", "-u", "nobody", "--") : List.of());
    command.addAll(List.of(control.toString(), "-D", data.toString()));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(data.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    if (process.onExit().join().exitValue() != 0) {
      throw new IOException(command + " failed: " + output);
    }
  }
}
