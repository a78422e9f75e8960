package dev.thaw.firehose;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Threads and files that this process has gained. */
final class Leaks {
  private static final Path DESCRIPTORS = Path.of("/proc/self/fd");
  private static final Duration LAST_STEPS = Duration.ofSeconds(2);

  private final Set<Thread> before = Thread.getAllStackTraces().keySet();

  /** The names of new threads that go on running. A closed pool's take a moment to end. */
  List<String> threads(Predicate<Thread> watched) throws InterruptedException {
    List<String> left = new ArrayList<>();
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      if (!before.contains(thread) && watched.test(thread) && !thread.join(LAST_STEPS)) {
        left.add(thread.getName());
      }
    }
    return left;
  }

  /** The open files under a directory, where the system lists them. */
  static List<Path> files(Path directory) throws IOException {
    if (!Files.isDirectory(DESCRIPTORS)) {
      return List.of();
    }
    Path root = directory.toRealPath();
    try (Stream<Path> descriptors = Files.list(DESCRIPTORS)) {
      return descriptors.flatMap(Leaks::target).filter(file -> file.startsWith(root)).toList();
    }
  }

  private static Stream<Path> target(Path descriptor) {
    try {
      return Stream.of(Files.readSymbolicLink(descriptor));
    } catch (IOException _) {
      return Stream.empty(); // Closed since it was listed.
    }
  }
}
