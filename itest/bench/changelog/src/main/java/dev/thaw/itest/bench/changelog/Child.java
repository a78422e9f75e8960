package dev.thaw.itest.bench.changelog;

import java.io.IOException;
import java.io.InputStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;

/** A whole process that has ended well: its time, and its peak resident memory by Linux's count. */
record Child(double seconds, long peakBytes) {
  private static final Duration SAMPLE_EVERY = Duration.ofMillis(20);

  /** The start script with the command {@code changes}. */
  static ProcessBuilder thaw(Path table, Object... options) {
    Path script = Path.of(System.getProperty("thaw.root", "."), "runtime", "thaw");
    return command(List.of(script, "changes", table), List.of(options));
  }

  /** The peer in a JVM with default settings. */
  static ProcessBuilder peer(Path table, List<Long> snapshots) {
    return command(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "java"),
            "--enable-native-access=ALL-UNNAMED",
            "--sun-misc-unsafe-memory-access=allow",
            "-cp",
            System.getProperty("java.class.path"),
            Peer.class.getName(),
            table),
        snapshots);
  }

  /** Runs a command whose output goes to a file. */
  static Child run(ProcessBuilder command, Path output) throws Exception {
    long start = System.nanoTime();
    return await(command.redirectOutput(output.toFile()).start(), start);
  }

  /** Runs a command whose output is too large to keep, and checks its number of lines. */
  static Child run(ProcessBuilder command, long expected) throws Exception {
    long start = System.nanoTime();
    Process process = command.start();
    FutureTask<Long> counted = new FutureTask<>(() -> countLines(process.getInputStream()));
    Thread.ofPlatform().start(counted);
    Child child = await(process, start);
    checkLines(counted.get(), expected);
    return child;
  }

  static long countLines(InputStream output) throws IOException {
    try (output) {
      byte[] buffer = new byte[1 << 16];
      long lines = 0;
      for (int length; (length = output.read(buffer)) >= 0; ) {
        for (int i = 0; i < length; i++) {
          lines += buffer[i] == '\n' ? 1 : 0;
        }
      }
      return lines;
    }
  }

  static void checkLines(long lines, long expected) {
    if (lines != expected) {
      throw new IllegalStateException("Thaw wrote " + lines + " lines instead of " + expected);
    }
  }

  private static ProcessBuilder command(List<?> program, List<?> arguments) {
    List<String> words = new ArrayList<>();
    program.forEach(word -> words.add(word.toString()));
    arguments.forEach(word -> words.add(word.toString()));
    ProcessBuilder command = new ProcessBuilder(words).redirectError(Redirect.INHERIT);
    command.environment().remove("JAVA_OPTS");
    return command;
  }

  private static Child await(Process process, long start) throws InterruptedException {
    long peak = 0;
    while (!process.waitFor(SAMPLE_EVERY)) {
      peak = Math.max(peak, highWaterMark(process.pid()));
    }
    if (process.exitValue() != 0) {
      throw new IllegalStateException("The process ended with exit " + process.exitValue());
    }
    return new Child((System.nanoTime() - start) / 1e9, peak);
  }

  /** Zero once the process has gone. The start script becomes the JVM, so its id is the JVM's. */
  private static long highWaterMark(long pid) {
    try {
      return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) * 1024)
          .sum();
    } catch (IOException gone) {
      return 0;
    }
  }
}
