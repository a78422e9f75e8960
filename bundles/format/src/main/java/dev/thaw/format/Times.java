package dev.thaw.format;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;

/** Writes dates and times as JSON strings, spelt as by java.time's far slower ISO formatters. */
@SuppressWarnings({"JavaLocalTimeGetNano", "JavaLocalDateTimeGetNano"})
final class Times {
  private static final int SECONDS_PER_DAY = 86_400;

  private Times() {}

  static void date(Utf8Buffer out, LocalDate date) {
    out.put('"');
    day(out, date);
    out.put('"');
  }

  static void time(Utf8Buffer out, LocalTime time) {
    clock(out, '"', time.toSecondOfDay());
    fraction(out, time.getNano(), 1);
    out.put('"');
  }

  static void dateTime(Utf8Buffer out, LocalDateTime dateTime) {
    out.put('"');
    day(out, dateTime.toLocalDate());
    clock(out, 'T', dateTime.toLocalTime().toSecondOfDay());
    fraction(out, dateTime.getNano(), 1);
    out.put('"');
  }

  static void instant(Utf8Buffer out, Instant instant) {
    long seconds = instant.getEpochSecond();
    out.put('"');
    day(out, LocalDate.ofEpochDay(Math.floorDiv(seconds, SECONDS_PER_DAY)));
    clock(out, 'T', Math.floorMod(seconds, SECONDS_PER_DAY));
    fraction(out, instant.getNano(), 3);
    out.put('Z');
    out.put('"');
  }

  private static void day(Utf8Buffer out, LocalDate date) {
    int year = date.getYear();
    if (year < 0 || year > 9999) {
      out.put(date.toString());
      return;
    }
    Numbers.padded(out, year, 4);
    pair(out, '-', date.getMonthValue());
    pair(out, '-', date.getDayOfMonth());
  }

  private static void clock(Utf8Buffer out, char lead, int second) {
    pair(out, lead, second / 3600);
    pair(out, ':', second / 60 % 60);
    pair(out, ':', second % 60);
  }

  private static void pair(Utf8Buffer out, char lead, int value) {
    byte[] bytes = out.reserve(3);
    int at = out.size;
    bytes[at] = (byte) lead;
    bytes[at + 1] = (byte) ('0' + value / 10);
    bytes[at + 2] = (byte) ('0' + value % 10);
    out.size = at + 3;
  }

  /** Drops trailing zeros in groups of 1 or 3. */
  private static void fraction(Utf8Buffer out, int nanos, int group) {
    if (nanos == 0) {
      return;
    }
    int digits = 9;
    int value = nanos;
    for (; value % 1000 == 0; digits -= 3) {
      value /= 1000;
    }
    for (; group == 1 && value % 10 == 0; digits--) {
      value /= 10;
    }
    out.put('.');
    Numbers.padded(out, value, digits);
  }
}
