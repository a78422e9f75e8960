package dev.thaw.shell.lookup;

import dev.thaw.base.ThawException;
import dev.thaw.lookup.Attempt;
import dev.thaw.lookup.LookupStats;
import dev.thaw.shell.Failures;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Locale;

/** What {@code --explain} prints. */
record Explanation(PrintStream err) {
  void attempt(Attempt attempt) {
    String verdict = attempt.retryIn().map(delay -> "retry in " + shown(delay)).orElse("give up");
    String outcome =
        attempt
            .failure()
            .map(e ->
                "failed in %s, %s: %s"
                    .formatted(shown(attempt.took()), verdict, ThawException.reason(e)))
            .orElse("answered in " + shown(attempt.took()));
    Failures.say(
        err,
        attempt.key().map(key -> "key " + key).orElse("table"),
        "attempt " + attempt.number() + " " + outcome);
  }

  void summary(LookupStats stats) {
    Failures.say(
        err,
        stats.store(),
        "lookups %d, misses %d, reads %d, retries %d, p50 %s, p99 %s"
            .formatted(
                stats.lookups(),
                stats.misses(),
                stats.reads(),
                stats.retries(),
                shown(stats.p50()),
                shown(stats.p99())));
  }

  private static String shown(Duration time) {
    return String.format(Locale.ROOT, "%.1f ms", (double) time.toNanos() / 1e6);
  }
}
