package dev.thaw.sink.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.Field;
import dev.thaw.format.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Spells values as PostgreSQL reads them, and wherever possible as it writes them. A number whose
 * column is of its very type is left as it is, and can be sent in binary.
 */
final class PostgresText implements Codec {
  private static final Pattern SCALE = Pattern.compile("numeric\\(\\d+,(-?\\d+)\\)");
  private static final int ANY_SCALE = Integer.MAX_VALUE;

  private enum Kind {
    NUMBER,
    REAL,
    DOUBLE,
    TEMPORAL,
    BYTES,
    OTHER
  }

  private final Kind kind;
  private final int scale;
  private final boolean binary;

  private PostgresText(Kind kind, int scale, boolean binary) {
    this.binary = binary;
    this.kind = kind;
    this.scale = scale;
  }

  static Codec of(Field field, String sqlType) {
    Kind kind =
        switch (PostgresTypes.base(sqlType)) {
          case "real" -> Kind.REAL;
          case PostgresTypes.DOUBLE -> Kind.DOUBLE;
          case "date", PostgresTypes.TIMESTAMP, PostgresTypes.TIMESTAMP_TZ -> Kind.TEMPORAL;
          case "bytea" -> Kind.BYTES;
          default -> PostgresTypes.isExactNumber(sqlType) ? Kind.NUMBER : Kind.OTHER;
        };
    Matcher scaled = SCALE.matcher(sqlType);
    boolean mayRound = scaled.matches() && !sqlType.equals(PostgresTypes.of(field));
    return new PostgresText(
        kind,
        mayRound ? Integer.parseInt(scaled.group(1)) : ANY_SCALE,
        PostgresTypes.carrier(field, sqlType) != String.class);
  }

  @Override
  public Object encode(Object value) {
    if (binary) {
      return value;
    }
    return switch (kind) {
      case NUMBER ->
          unrounded(
              value instanceof BigDecimal || value instanceof Long || value instanceof Integer
                  ? value.toString()
                  : text(value));
      case DOUBLE -> text(value instanceof Float narrow ? (Object) narrow.doubleValue() : value);
      case TEMPORAL -> temporal(value);
      case BYTES -> "\\x" + HexFormat.of().formatHex(bytes(value));
      case REAL, OTHER -> text(value);
    };
  }

  @Override
  public Object comparable(Object stored) {
    String text = stored.toString();
    try {
      return switch (kind) {
        case NUMBER -> new BigDecimal(text).stripTrailingZeros().toPlainString();
        case REAL -> (double) Float.parseFloat(text);
        case DOUBLE -> Double.parseDouble(text);
        case TEMPORAL, BYTES, OTHER -> text;
      };
    } catch (NumberFormatException _) {
      return text; // Such as a numeric NaN.
    }
  }

  private static String text(Object value) {
    if (!(value instanceof String text)) {
      return Json.plain(value);
    }
    if (text.indexOf(0) >= 0) {
      throw new Unstorable("holds a NUL, which PostgreSQL takes only in a bytea column.");
    }
    return Unstorable.requireUnicode(text);
  }

  private static byte[] bytes(Object value) {
    return value instanceof byte[] bytes
        ? bytes
        : Unstorable.requireUnicode(Json.plain(value)).getBytes(UTF_8);
  }

  /** The server rounds to a column's scale without a word. */
  private String unrounded(String number) {
    try {
      if (scale != ANY_SCALE
          && new BigDecimal(number.strip()).stripTrailingZeros().scale() > scale) {
        throw new Unstorable("is " + number + ", which its column would round.");
      }
    } catch (NumberFormatException _) {
      // The server takes it, as with NaN, or says why not.
    }
    return number;
  }

  private static String temporal(Object value) {
    if (value instanceof Instant instant) {
      LocalDateTime utc = LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      return withEra(Json.plain(utc), utc.getYear(), "+00");
    } else if (value instanceof LocalDateTime dateTime) {
      return withEra(Json.plain(dateTime), dateTime.getYear(), "");
    } else if (value instanceof LocalDate date) {
      return withEra(Json.plain(date), date.getYear(), "");
    }
    return text(value);
  }

  /** ISO 8601 has a year 0 and signs; PostgreSQL has 1 BC and none. */
  private static String withEra(String iso, int year, String zone) {
    String text = iso.replace('T', ' ').concat(zone);
    if (year >= 1 && year <= 9999) {
      return text;
    }
    String rest = text.substring(text.indexOf('-', 1));
    return year > 0 ? year + rest : String.format(Locale.ROOT, "%04d%s BC", 1 - year, rest);
  }
}
