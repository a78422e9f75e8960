package dev.thaw.sink.jdbc;

import dev.thaw.format.Json;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.regex.Pattern;

/** What SQLite does to the values of a column: section 3.1 of "Datatypes In SQLite". */
enum Affinity implements Codec {
  /** Keeps what it is given. */
  NONE,
  /** Spells numbers itself, and not with every digit, so it is given text. */
  TEXT,
  /** Makes a long of what it can, and else a double. */
  NUMERIC,
  /** Makes a double of every number. */
  REAL;

  static Affinity of(String declared) {
    String type = declared.toUpperCase(Locale.ROOT);
    if (type.contains("INT")) {
      return NUMERIC;
    }
    if (type.matches(".*(CHAR|CLOB|TEXT).*")) {
      return TEXT;
    }
    if (type.isEmpty() || type.contains("BLOB")) {
      return NONE;
    }
    return type.matches(".*(REAL|FLOA|DOUB).*") ? REAL : NUMERIC;
  }

  private static final Pattern NUMBER =
      Pattern.compile("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,9})?\\s*");

  @Override
  public Object encode(Object value) {
    Object plain = storageClass(value);
    return switch (this) {
      case NONE -> plain;
      case TEXT -> plain instanceof Number ? Json.plain(value) : plain;
      case NUMERIC, REAL -> number(plain);
    };
  }

  @Override
  public Object comparable(Object stored) {
    if (stored instanceof Integer number) {
      return number.longValue();
    }
    return stored;
  }

  private static Object storageClass(Object value) {
    return switch (value) {
      case String text -> Unstorable.requireUnicode(text);
      case Long _, byte[] _ -> value;
      case Integer number -> number.longValue();
      case Double number -> number.isNaN() ? "NaN" : number; // SQLite would store a NULL.
      case Float number -> storageClass(number.doubleValue());
      case Boolean truth -> truth ? 1L : 0L;
      default -> Json.plain(value);
    };
  }

  /** The number that the column will have, if that is still the same number. */
  private Object number(Object plain) {
    if (plain instanceof Long whole) {
      return this == NUMERIC ? whole : exactly(BigDecimal.valueOf(whole));
    }
    if (plain instanceof Double number) {
      if (number.equals(-0.0)) {
        throw changed("-0.0");
      }
      long whole = number.longValue();
      boolean isWhole =
          (double) whole == number && whole != Long.MAX_VALUE && whole != Long.MIN_VALUE;
      return this == NUMERIC && isWhole ? (Object) whole : number;
    }
    return plain instanceof String text && NUMBER.matcher(text).matches()
        ? exactly(new BigDecimal(text.strip()))
        : plain;
  }

  private Object exactly(BigDecimal number) {
    if (this == NUMERIC && BigDecimal.valueOf(number.longValue()).compareTo(number) == 0) {
      return number.longValue();
    }
    double near = number.doubleValue();
    if (Double.isFinite(near) && BigDecimal.valueOf(near).compareTo(number) == 0) {
      return near;
    }
    throw changed(number.toString());
  }

  private static Unstorable changed(String number) {
    return new Unstorable("is " + number + ", which a numeric column of SQLite would change.");
  }
}
