package dev.thaw.itest.bench.firehose;

import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;

/** Runs Thaw and its peers in turn, and prints the medians of Thaw and of the fastest peer. */
final class Race {
  private static final int WARM_UPS = 2;
  private static final int ROUNDS = 5;

  private Race() {}

  static void printHeader(String peer) {
    System.out.println(
        "| Input | Thaw, rows/s | " + peer + ", rows/s | Ratio | Ratio by CPU time |");
    System.out.println("|---|--:|--:|--:|--:|");
  }

  /** The first runner is Thaw. */
  static void run(String name, List<Callable<Tally>> runners) throws Exception {
    double[][] wall = new double[runners.size()][ROUNDS];
    double[][] cpu = new double[runners.size()][ROUNDS];
    Tally first = runners.getFirst().call();
    for (int round = -WARM_UPS; round < ROUNDS; round++) {
      for (int runner = 0; runner < runners.size(); runner++) {
        long startCpu = cpuNanos();
        long start = System.nanoTime();
        Tally tally = runners.get(runner).call();
        wall[runner][Math.max(0, round)] = 1e9 * tally.rows / (System.nanoTime() - start);
        cpu[runner][Math.max(0, round)] = 1e9 * tally.rows / (cpuNanos() - startCpu);
        if (tally.rows != first.rows || tally.sum != first.sum) {
          throw new IllegalStateException("The readers disagree on " + name);
        }
      }
    }
    System.out.printf(
        "| %s | %,.0f | %,.0f | %.2f | %.2f |%n",
        name,
        median(wall[0]),
        bestPeer(wall),
        median(wall[0]) / bestPeer(wall),
        median(cpu[0]) / bestPeer(cpu));
  }

  private static double bestPeer(double[][] rates) {
    return Arrays.stream(rates).skip(1).mapToDouble(Race::median).max().orElseThrow();
  }

  private static double median(double[] rates) {
    return Arrays.stream(rates).sorted().toArray()[rates.length / 2];
  }

  private static long cpuNanos() {
    return ProcessHandle.current().info().totalCpuDuration().orElse(Duration.ZERO).toNanos();
  }
}
