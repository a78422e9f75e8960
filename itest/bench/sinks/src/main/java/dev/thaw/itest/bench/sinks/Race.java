package dev.thaw.itest.bench.sinks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Contenders take turns, so that a noisy machine slows them alike. The first is Thaw. */
final class Race {
  private static final int ROUNDS = 6;

  private final Map<String, List<Long>> nanos = new LinkedHashMap<>();

  interface Work {
    void run() throws Exception;
  }

  static void rounds(Work round) throws Exception {
    for (int i = 0; i < ROUNDS; i++) {
      round.run();
    }
  }

  void time(String contender, Work work) throws Exception {
    long start = System.nanoTime();
    work.run();
    nanos.computeIfAbsent(contender, _ -> new ArrayList<>()).add(System.nanoTime() - start);
  }

  void report(String title, int changes) {
    System.out.println(title);
    double thaw = best(nanos.values().iterator().next());
    nanos.forEach((contender, times) ->
        System.out.printf(
            Locale.ROOT,
            "  %-34s %,9.0f changes/s   Thaw is %.2fx   rounds, ms: %s%n",
            contender,
            changes * 1e9 / best(times),
            best(times) / thaw,
            times.stream().map(time -> time / 1_000_000).toList()));
  }

  /** Warming up and other processes only ever add time. */
  private static double best(List<Long> times) {
    return Collections.min(times);
  }
}
