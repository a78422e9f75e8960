package dev.thaw.base;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations and sizes as people write them: a number and a unit. */
public final class Amounts {
  private static final Pattern AMOUNT = Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) *([a-z]*)");
  private static final Map<String, Long> MILLISECONDS =
      Map.of(
          "ms", 1L,
          "s", 1_000L,
          "m", 60_000L,
          "min", 60_000L,
          "h", 3_600_000L,
          "d", 86_400_000L,
          "w", 604_800_000L);
  private static final Map<String, Long> BYTES =
      Map.of("", 1L, "k", 1L << 10, "m", 1L << 20, "g", 1L << 30, "t", 1L << 40);

  private Amounts() {}

  /** Reads {@code 250ms}, {@code 1.5s}, {@code 5m}, {@code 2h}, {@code 7d} or {@code 0}. */
  public static Duration duration(String text) {
    return text.strip().equals("0")
        ? Duration.ZERO
        : Duration.ofMillis(scale(text.toLowerCase(Locale.ROOT), MILLISECONDS));
  }

  /** Reads {@code 100}, {@code 512k}, {@code 64MB} or {@code 1GiB}, in powers of 1024. */
  public static long bytes(String text) {
    return scale(text.strip().toLowerCase(Locale.ROOT).replaceFirst("i?b$", ""), BYTES);
  }

  private static long scale(String text, Map<String, Long> units) {
    Matcher amount = AMOUNT.matcher(text.strip());
    Long unit = amount.matches() ? units.get(amount.group(2)) : null;
    if (unit == null) {
      throw new IllegalArgumentException("Not a number and a unit: " + text);
    }
    BigDecimal scaled = new BigDecimal(amount.group(1)).multiply(BigDecimal.valueOf(unit));
    return scaled.toBigInteger().longValueExact();
  }
}
