package dev.thaw.itest.bench.firehose;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** Runs one part of the benchmark in a folder that it removes afterwards. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) throws Exception {
    Path folder = Files.createTempDirectory("thaw-bench");
    try {
      switch (arguments[0]) {
        case "files" -> FileRace.run(folder);
        case "kafka" -> KafkaRace.run(folder);
        case "memory" -> Memory.run(folder);
        default -> throw new IllegalArgumentException("The parts are files, kafka and memory");
      }
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
