package dev.thaw.itest.bench.changelog;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;

/**
 * The one way that both sides are timed.
 *
 * @param rounds how many at most; a slow side gets fewer
 * @param warmUp for how many seconds a side runs before it is timed
 */
record Stopwatch(int rounds, double warmUp) {
  private static final double ENOUGH_SECONDS = 10;

  void warm(Callable<Counts> work) throws Exception {
    for (long start = System.nanoTime(); since(start) < warmUp; ) {
      work.call();
    }
  }

  /** The median seconds of work that must give {@code expected} each time. */
  double time(String who, Callable<Counts> work, Counts expected) throws Exception {
    return repeat(
            () -> {
              System.gc();
              long start = System.nanoTime();
              work.call().check(who, expected);
              return new Child(since(start), 0);
            })
        .seconds();
  }

  /** The round of median time. */
  Child repeat(Callable<Child> round) throws Exception {
    List<Child> results = new ArrayList<>();
    long start = System.nanoTime();
    do {
      results.add(round.call());
    } while (results.size() < rounds && since(start) < ENOUGH_SECONDS);
    results.sort(Comparator.comparingDouble(Child::seconds));
    return results.get((results.size() - 1) / 2);
  }

  static double since(long startNanos) {
    return (System.nanoTime() - startNanos) / 1e9;
  }
}
