package dev.thaw.firehose.records;

import static java.lang.Integer.parseInt;

import java.time.LocalDate;
import java.time.Month;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates as people write them, always with a year of four digits. */
final class DateText {
  private static final String WEEKDAY = "(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?";
  private static final String DAY = "(?<day>\\d{1,2})(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>[a-z]{3,9})\\.?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})(?:([-/.])(\\d{1,2})\\2(\\d{1,2})|(\\d\\d)(\\d\\d))");
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d{1,2})([-/.])(\\d{1,2})\\2(\\d{4})");
  private static final Pattern DAY_MONTH =
      Pattern.compile(WEEKDAY + DAY + "[ /-]?" + MONTH + ",?[ /-]?(?<year>\\d{4})");
  private static final Pattern MONTH_DAY =
      Pattern.compile(WEEKDAY + MONTH + " " + DAY + ",? (?<year>\\d{4})");

  private final Spelling spelling;

  DateText(Spelling spelling) {
    this.spelling = spelling;
  }

  LocalDate read(String text) {
    Matcher date = YEAR_FIRST.matcher(text);
    if (date.matches()) {
      int month = date.start(2) < 0 ? 5 : 3;
      return LocalDate.of(group(date, 1), group(date, month), group(date, month + 1));
    }
    if (date.usePattern(YEAR_LAST).matches()) {
      int first = group(date, 1);
      int second = group(date, 3);
      return isDayFirst(first, date.group(2), second)
          ? LocalDate.of(group(date, 4), second, first)
          : LocalDate.of(group(date, 4), first, second);
    }
    if (date.usePattern(DAY_MONTH).matches() || date.usePattern(MONTH_DAY).matches()) {
      return LocalDate.of(
          parseInt(date.group("year")), month(date.group("month")), parseInt(date.group("day")));
    }
    throw notADate();
  }

  /** Nobody who writes dates with dots puts the month first. */
  private boolean isDayFirst(int first, String separator, int second) {
    return switch (spelling.dateOrder()) {
      case DMY -> true;
      case MDY -> false;
      case AUTO -> {
        if (first <= 12 && second <= 12 && first != second && !separator.equals(".")) {
          throw spelling.ambiguous("day first or month first", Spelling.DATE_ORDER, "dmy or mdy");
        }
        yield second <= 12;
      }
    };
  }

  private static Month month(String name) {
    for (Month month : Month.values()) {
      if (month.name().startsWith(name.toUpperCase(Locale.ROOT))) {
        return month;
      }
    }
    throw notADate();
  }

  private static int group(Matcher matcher, int group) {
    return parseInt(matcher.group(group));
  }

  private static RecordException notADate() {
    return new RecordException("is not a date with a day, a month and a year of four digits.");
  }
}
