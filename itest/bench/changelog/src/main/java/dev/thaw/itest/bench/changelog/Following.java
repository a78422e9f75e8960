package dev.thaw.itest.bench.changelog;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Firehose;
import java.io.BufferedReader;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;

/** What a follower that is already running pays for a commit, and for waiting. */
final class Following {
  private static final int COMMITS_TO_SETTLE = 20;
  private static final Duration IDLE = Duration.ofSeconds(10);

  private Following() {}

  /** One small commit on a small table, and on one of many files and snapshots. */
  static void bySize(BenchTable small, BenchTable large) throws Exception {
    cost(large, Replay.ofLastCommits(large));
    double base = cost(small, Replay.ofLastCommits(small));
    Report.alone(small, "a follower's commit", base, "ms");
    double cost = cost(large, Replay.ofLastCommits(large));
    Report.relative(large, "a follower's commit", cost, "ms", base, "the small table");
  }

  /** One upsert on top of few delete files, and of many. */
  static void byDeleteFiles(BenchTable table) throws Exception {
    cost(table, Replay.ofFirstCommits(table));
    double base = cost(table, Replay.ofFirstCommits(table));
    Report.alone(table, "a follower's commit, first " + History.STEPS, base, "ms");
    double cost = cost(table, Replay.ofLastCommits(table));
    Report.relative(
        table, "a follower's commit, last " + History.STEPS, cost, "ms", base, "the first");
  }

  /** The start script with its default settings: how late rows are, and what waiting costs. */
  static void byDefault(BenchTable table) throws Exception {
    try (Replay replay = Replay.ofFirstCommits(table)) {
      Process process =
          Child.thaw(replay.folder(), "--follow", "--from", replay.snapshot()).start();
      try {
        BufferedReader output = process.inputReader();
        delay(table, replay, output);
        double worst = 0;
        for (int commit = 0; commit < 10; commit++) {
          Thread.sleep(commit * 37L);
          worst = Math.max(worst, delay(table, replay, output));
        }
        Report.alone(table, "commit to last row, worst of 10", worst, "s");
        Thread.sleep(IDLE.dividedBy(5));
        Duration before = process.info().totalCpuDuration().orElseThrow();
        Thread.sleep(IDLE);
        Duration used = process.info().totalCpuDuration().orElseThrow().minus(before);
        Report.alone(table, "idle, of one core", 100.0 * used.toNanos() / IDLE.toNanos(), "%");
      } finally {
        process.destroy();
        process.waitFor();
      }
    }
  }

  private static double delay(BenchTable table, Replay replay, BufferedReader output)
      throws IOException {
    long expected = table.shape().expected(1).total();
    replay.commit();
    long start = System.nanoTime();
    Child.checkLines(output.lines().limit(expected).count(), expected);
    return Stopwatch.since(start);
  }

  /** The median milliseconds from a commit to its last row, when polling takes next to none. */
  private static double cost(BenchTable table, Replay replay) throws Exception {
    Settings settings =
        Settings.of(
            Map.of(
                "table",
                replay.folder().toString(),
                "from",
                Long.toString(replay.snapshot()),
                "follow",
                "true",
                "poll",
                "1ms"));
    double[] millis = new double[History.STEPS];
    try (replay;
        Thaw thaw = new Thaw();
        Firehose stream = thaw.open(settings)) {
      for (int commit = 0; commit < millis.length; commit++) {
        replay.commit();
        long start = System.nanoTime();
        Thaw.nextCommit(stream).check("Thaw", table.shape().expected(1));
        millis[commit] = Stopwatch.since(start) * 1000;
      }
    }
    Arrays.sort(millis, COMMITS_TO_SETTLE, millis.length);
    return millis[(COMMITS_TO_SETTLE + millis.length) / 2];
  }
}
