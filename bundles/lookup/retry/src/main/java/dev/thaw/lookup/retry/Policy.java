package dev.thaw.lookup.retry;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** How hard a store is tried. Times are in nanoseconds. */
record Policy(
    long deadline,
    long timeout,
    long backoff,
    long maxBackoff,
    int budget,
    int batch,
    int concurrency,
    boolean hedge,
    int cacheSize,
    long cacheLifetime) {

  /** Longer than any process runs, yet safe to add to a time. */
  static final long FOREVER = Long.MAX_VALUE / 4;

  static final List<Setting> SETTINGS =
      List.of(
          Setting.of("deadline", "How long a lookup is tried; 0 is for ever. Default: 1m."),
          Setting.of("timeout", "How long one read may take; 0 is for ever. Default: 10s."),
          Setting.of("backoff", "The longest wait after a first failure. Default: 20ms."),
          Setting.of("max-backoff", "That wait doubles with each failure, to this. Default: 1s."),
          Setting.of("budget", "The most retries that successes can save up. Default: 20."),
          Setting.of("batch", "The most keys in a read. Default: the store's limit."),
          Setting.of("concurrency", "The most reads in flight. Default: 8."),
          Setting.of("hedge", "Whether to repeat a read that is slower than 95%. Default: false."),
          Setting.of("cache", "How many keys to remember, misses included. Default: 0."),
          Setting.of("cache-lifetime", "How long a key is remembered. Default: 1m."));

  static Policy of(Settings settings) {
    return new Policy(
        limit(settings.duration("deadline", Duration.ofMinutes(1))),
        limit(settings.duration("timeout", Duration.ofSeconds(10))),
        nanos(settings.duration("backoff", Duration.ofMillis(20))),
        positive(settings, "max-backoff", settings.duration("max-backoff", Duration.ofSeconds(1))),
        positive(settings, "budget", 20),
        positive(settings, "batch", Integer.MAX_VALUE),
        positive(settings, "concurrency", 8),
        settings.flag("hedge", false),
        settings.count("cache", 0),
        nanos(settings.duration("cache-lifetime", Duration.ofMinutes(1))));
  }

  static long nanos(Duration duration) {
    return Math.min(FOREVER, NANOSECONDS.convert(duration));
  }

  /** Exponential backoff with full jitter. */
  long delayAfter(int attempts, RandomGenerator random) {
    double ceiling = Math.min((double) maxBackoff, Math.scalb((double) backoff, attempts - 1));
    return (long) (ceiling * random.nextDouble());
  }

  private static long limit(Duration duration) {
    return duration.isZero() ? FOREVER : nanos(duration);
  }

  private static int positive(Settings settings, String key, int otherwise) {
    int count = settings.count(key, otherwise);
    if (count <= 0) {
      throw notPositive(settings, key);
    }
    return count;
  }

  private static long positive(Settings settings, String key, Duration duration) {
    if (duration.isZero()) {
      throw notPositive(settings, key);
    }
    return nanos(duration);
  }

  private static ThawException notPositive(Settings settings, String key) {
    return new ThawException("The setting " + settings.label(key) + " must be more than 0.");
  }
}
