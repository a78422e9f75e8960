package dev.thaw.itest.bench.sinks;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Contenders take turns, so that a noisy machine slows them alike. The first is Thaw. */
final class Race {
  private static final int ROUNDS = 3;

  private final Map<String, List<Long>> nanos = new LinkedHashMap<>();

  interface Work {
    void run() throws Exception;
  }

  /** One round to warm up, and those that count. */
  static void rounds(Work round) throws Exception {
    for (int i = 0; i <= ROUNDS; i++) {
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
    double thaw = median(nanos.values().iterator().next());
    nanos.forEach((contender, times) ->
        System.out.printf(
            Locale.ROOT,
            "  %-34s %,9.0f changes/s   Thaw is %.2fx   rounds, ms: %s%n",
            contender,
            changes * 1e9 / median(times),
            median(times) / thaw,
            times.stream().skip(1).map(time -> time / 1_000_000).toList()));
  }

  private static double median(List<Long> times) {
    return times.stream().skip(1).sorted().toList().get(ROUNDS / 2);
  }
}
