package dev.thaw.itest.bench.pipeline;

import dev.thaw.itest.pipeline.Thaw;
import dev.thaw.itest.pipeline.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The time from typing a swap until a commit that appears as the swap returns is checkpointed. That
 * covers the old provider's last unit, the update, and the new provider's first unit, so no pause
 * is longer. The commit is made beforehand and shown by a copy, so its writer's time does not
 * count.
 */
final class SwapPause {
  private static final int ROUNDS = Integer.getInteger("thaw.rounds", 25);
  private static final String NONE = "no swap";
  private static final List<String> BUNDLES =
      List.of(
          NONE,
          "changelog.iceberg",
          "deletes.columnar",
          "deletes.generic",
          "lookup.jdbc",
          "lookup.retry",
          "pipeline.lookup",
          "sink.file");

  private SwapPause() {}

  static void measure(Path folder) throws Exception {
    Workload workload = new Workload(folder, 1000);
    workload.makeOwners();
    workload.define("file", true, Workload.LOOKUP + "sink = file\nsink.path = out.jsonl\n");
    Path settings = folder.resolve("file.cfg");
    Files.writeString(
        settings, Files.readString(settings).replace("table = table", "table = shown"));
    show(folder, copy(folder));
    Map<String, List<Double>> millis = new LinkedHashMap<>();
    try (Thaw shell = Thaw.shell(folder)) {
      shell.type("thaw:start file.cfg");
      for (int round = 0; round < ROUNDS; round++) {
        for (String bundle : BUNDLES) {
          workload.commit(20);
          List<Path> versions = copy(folder);
          long start = System.nanoTime();
          if (!bundle.equals(NONE)
              && !shell.type("swap --wait 0 " + bundle).startsWith("Swapped")) {
            throw new IllegalStateException("Could not swap " + bundle);
          }
          show(folder, versions);
          awaitCheckpoint(folder, workload.commits().lastEntry().getKey());
          millis
              .computeIfAbsent(bundle, _ -> new ArrayList<>())
              .add((System.nanoTime() - start) / 1e6);
        }
      }
      shell.finish().success();
    }
    millis.forEach(SwapPause::report);
    millis.remove(NONE);
    report("all swaps", millis.values().stream().flatMap(List::stream).toList());
  }

  private static void report(String what, List<Double> millis) {
    System.out.printf(
        "%-18s median %4.0f ms, 90th percentile %4.0f ms%n",
        what, Bench.quantile(millis, 0.5), Bench.quantile(millis, 0.9));
  }

  /** Links the table's new files into the copy, and returns those that would make a commit show. */
  private static List<Path> copy(Path folder) throws IOException {
    List<Path> versions = new ArrayList<>();
    try (Stream<Path> files = Files.walk(folder.resolve("table"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path shown = shown(folder, file);
        if (Files.exists(shown) || file.toString().matches(".*(\\.crc|version-hint.text)")) {
          continue;
        }
        Files.createDirectories(shown.resolveSibling(""));
        if (file.toString().endsWith(".metadata.json")) {
          versions.add(file);
        } else {
          Files.createLink(shown, file);
        }
      }
    }
    return versions;
  }

  private static void show(Path folder, List<Path> versions) throws IOException {
    for (Path file : versions) {
      Files.createLink(shown(folder, file), file);
    }
  }

  private static Path shown(Path folder, Path file) {
    return folder.resolve("shown").resolve(folder.resolve("table").relativize(file));
  }

  private static void awaitCheckpoint(Path folder, String snapshot) throws IOException {
    Path ledger = folder.resolve("out.jsonl.checkpoint");
    long deadline = System.nanoTime() + 60_000_000_000L;
    while (!Files.exists(ledger) || !Files.readString(ledger).contains(snapshot)) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("Snapshot " + snapshot + " never arrived");
      }
      LockSupport.parkNanos(500_000);
    }
  }
}
