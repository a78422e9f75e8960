package dev.thaw.itest.servers;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A program that listens on a loopback port until it is closed, or the JVM ends. */
public final class LocalServer implements AutoCloseable {
  private static final Duration START_LIMIT = Duration.ofSeconds(90);

  private final int port;
  private final Process process;

  private LocalServer(int port, Process process) {
    this.port = port;
    this.process = process;
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  /** The file that a variable names, else one on PATH or in its usual folders; else skips. */
  public static Path find(String file, String variable, String... usualFolders) {
    String named = System.getenv(variable);
    if (named != null) {
      return Path.of(named);
    }
    return Stream.concat(
            Stream.of(System.getenv().getOrDefault("PATH", "").split(File.pathSeparator, -1)),
            Stream.of(usualFolders))
        .map(folder -> Path.of(folder, file))
        .filter(Files::isRegularFile)
        .findFirst()
        .orElseGet(
            () -> Assumptions.abort(file + " is not installed, and " + variable + " is unset"));
  }

  /** Runs the command that is made for a free port, and returns when that port is open. */
  public static LocalServer start(IntFunction<List<String>> command)
      throws IOException, InterruptedException {
    int port = freePort();
    Path log = Files.createTempFile("thaw-server-", ".log");
    log.toFile().deleteOnExit();
    ProcessBuilder builder = new ProcessBuilder(command.apply(port));
    LocalServer server =
        new LocalServer(
            port, builder.redirectErrorStream(true).redirectOutput(log.toFile()).start());
    long end = System.nanoTime() + START_LIMIT.toNanos();
    while (!server.isListening()) {
      if (!server.process.isAlive() || System.nanoTime() - end > 0) {
        server.close();
        throw new IOException(builder.command() + " did not start: " + Files.readString(log));
      }
      Thread.sleep(50);
    }
    return server;
  }

  /** moto, which serves the AWS APIs. */
  public static LocalServer moto() throws IOException, InterruptedException {
    String program = find("moto_server", "THAW_MOTO").toString();
    return start(port -> List.of(program, "-H", "127.0.0.1", "-p", String.valueOf(port)));
  }

  public static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }

  public int port() {
    return port;
  }

  @Override
  public void close() {
    process.descendants().forEach(ProcessHandle::destroyForcibly);
    process.destroyForcibly().onExit().join();
  }

  private boolean isListening() {
    try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
      return socket.isConnected();
    } catch (IOException _) {
      return false;
    }
  }
}
