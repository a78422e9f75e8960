package dev.thaw.lookup;

import java.time.Duration;
import java.util.Optional;

/**
 * What to do about a failed read.
 *
 * @param hint how long the server asked to be left alone, which replaces the backoff
 */
public record Verdict(boolean retries, Optional<Duration> hint) {
  private static final Verdict RETRY = new Verdict(true, Optional.empty());
  private static final Verdict FAIL = new Verdict(false, Optional.empty());

  public static Verdict retry() {
    return RETRY;
  }

  /** Retry after the server's hint, or after the usual backoff if it gave none. */
  public static Verdict retryAfter(Optional<Duration> hint) {
    return new Verdict(true, hint.filter(Duration::isPositive));
  }

  public static Verdict fail() {
    return FAIL;
  }

  public static Verdict retryIf(boolean passing) {
    return passing ? RETRY : FAIL;
  }
}
