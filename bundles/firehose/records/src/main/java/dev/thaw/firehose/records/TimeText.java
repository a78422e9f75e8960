package dev.thaw.firehose.records;

import static java.lang.Integer.parseInt;
import static java.util.Objects.requireNonNullElse;

import dev.thaw.firehose.records.Spelling.EpochUnit;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Times of day, alone or after a date and before a zone, and counts since 1970. */
final class TimeText {
  private static final String CLOCK =
      "(?<h>\\d{1,2}):(?<m>\\d\\d)(?::(?<s>\\d\\d)(?:[.,](?<f>\\d{1,9}))?)?(?:\\h?(?<half>[ap])m\\b)?";
  private static final Pattern TIME = Pattern.compile("(?i)" + CLOCK);
  private static final Pattern AFTER_DATE =
      Pattern.compile("(?i)(?:t|,?\\h+)" + CLOCK + "\\h*(?<zone>.*)");
  private static final Pattern EPOCH = Pattern.compile("-?\\d+(?:[.,]\\d+)?(?:[eE][-+]?\\d{1,2})?");

  /** From 1973 to 5138. A smaller count may be a date or a spreadsheet's, a larger milliseconds. */
  private static final double FEWEST_SECONDS = 1e8;

  private static final double MOST_SECONDS = 1e11;

  private record Written(LocalDateTime local, String zone) {}

  private final Spelling spelling;
  private final DateText dates;

  TimeText(Spelling spelling) {
    this.spelling = spelling;
    this.dates = new DateText(spelling);
  }

  /** A date, which a spreadsheet or a database may have given a time of midnight. */
  LocalDate date(String text) {
    if (text.indexOf(':') < 0) {
      return dates.read(text);
    }
    LocalDateTime local = split(text).local();
    if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      throw new RecordException("has a time of day, which the type date would lose.");
    }
    return local.toLocalDate();
  }

  LocalTime time(String text) {
    Matcher time = TIME.matcher(text);
    if (!time.matches()) {
      throw new RecordException("is not a time of day.");
    }
    return clock(time);
  }

  LocalDateTime dateTime(String text) {
    Written written = split(text);
    if (!written.zone().isEmpty()) {
      throw new RecordException("has a zone, which the type datetime would lose. Use timestamp.");
    }
    return written.local();
  }

  Instant instant(String text) {
    if (EPOCH.matcher(text).matches()) {
      return sinceEpoch(new BigDecimal(text.replace(',', '.')));
    }
    Written written = split(text);
    ZoneId zone =
        written.zone().isEmpty()
            ? spelling.zone().orElse(ZoneOffset.UTC)
            : ZoneText.read(written.zone(), spelling);
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(written.local());
    if (offsets.size() != 1) {
      throw new RecordException(
          "%s in %s, where the clocks change. It needs an offset."
              .formatted(offsets.isEmpty() ? "never comes" : "comes twice", zone));
    }
    return written.local().toInstant(offsets.getFirst());
  }

  private Instant sinceEpoch(BigDecimal count) {
    double size = Math.abs(count.doubleValue());
    if (spelling.epochUnit() == EpochUnit.AUTO
        && size != 0
        && (size < FEWEST_SECONDS || size >= MOST_SECONDS)) {
      throw spelling.ambiguous("a count of any unit", Spelling.EPOCH_UNIT, "s, ms, us or ns");
    }
    BigDecimal seconds = count.movePointLeft(spelling.epochUnit().decimals);
    BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
    return Instant.ofEpochSecond(
        whole.longValueExact(), seconds.subtract(whole).movePointRight(9).longValueExact());
  }

  private Written split(String text) {
    Matcher time = AFTER_DATE.matcher(text);
    return time.find() && time.end() == text.length()
        ? new Written(
            dates.read(text.substring(0, time.start())).atTime(clock(time)), time.group("zone"))
        : new Written(dates.read(text).atStartOfDay(), "");
  }

  private static LocalTime clock(Matcher time) {
    int hour = parseInt(time.group("h"));
    String half = time.group("half");
    if (half != null) {
      if (hour > 12) {
        throw new RecordException("has both a 24-hour time and AM or PM.");
      }
      hour = hour % 12 + (half.equalsIgnoreCase("p") ? 12 : 0);
    }
    String nanos = (requireNonNullElse(time.group("f"), "") + "000000000").substring(0, 9);
    int second = parseInt(requireNonNullElse(time.group("s"), "0"));
    return LocalTime.of(hour, parseInt(time.group("m")), second, parseInt(nanos));
  }
}
