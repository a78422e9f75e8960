package dev.thaw.lookup.retry;

import static java.util.stream.Collectors.joining;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.Key;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Converts a key to a table's types, and never rounds. A value of the right sort that the type
 * cannot hold, as 7.5 for an integer, finds nothing. A value of another sort is an error.
 */
final class KeyTypes {
  private static final int LONGEST_PART = 64 << 10;
  private static final int MOST_DIGITS = 1_000;
  private static final int LONGEST_SHOWN = 100;
  private static final int UUID_LENGTH = 36;

  private KeyTypes() {}

  /**
   * The key as the store has it, or null if no row can have it.
   *
   * @throws IllegalArgumentException with a clause that says what is wrong
   */
  static @Nullable Key convert(Key key, List<Field> fields) {
    if (key.size() != fields.size()) {
      throw new IllegalArgumentException(
          "it has %d %s, and the key is %s"
              .formatted(
                  key.size(),
                  key.size() == 1 ? "part" : "parts",
                  fields.stream().map(Field::name).collect(joining(","))));
    }
    @Nullable Object[] parts = new Object[key.size()];
    for (int i = 0; i < parts.length; i++) {
      Object part = key.get(i);
      parts[i] = part == null ? null : convert(part, fields.get(i));
    }
    Key converted = Key.of(parts);
    return converted.hasNull() ? null : converted.canonical();
  }

  static String shown(Key key) {
    String text = key.toString();
    return "'"
        + (text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text)
        + "'";
  }

  private static @Nullable Object convert(Object value, Field field) {
    int length =
        value instanceof String text ? text.length() : value instanceof byte[] b ? b.length : 0;
    if (length > LONGEST_PART) {
      throw new IllegalArgumentException(field.name() + " is longer than 64 KiB");
    }
    if (value instanceof Map || value instanceof List) {
      throw new IllegalArgumentException(field.name() + " must be a single value");
    }
    Simple type =
        switch (field.type()) {
          case Simple simple -> simple;
          case Type.Decimal _ -> Simple.NUMBER;
          default -> throw new IllegalArgumentException(field.name() + " is of a nested type");
        };
    // An empty cell of a CSV file is how it writes null.
    if (type != Simple.STRING && type != Simple.ANY && value instanceof String s && s.isBlank()) {
      return null;
    }
    try {
      return convert(value, type);
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException(field.name() + " must be " + expected(type), e);
    }
  }

  private static @Nullable Object convert(Object value, Simple type) {
    return switch (type) {
      case ANY -> value;
      case STRING -> wellFormed(text(value));
      case BYTES -> value instanceof byte[] ? value : Base64.getDecoder().decode(typed(value));
      case BOOLEAN -> flag(typed(value));
      case INT -> value instanceof Integer ? value : exactly(value, BigDecimal::intValueExact);
      case LONG -> value instanceof Long ? value : exactly(value, BigDecimal::longValueExact);
      case NUMBER -> number(value);
      case FLOAT -> Float.valueOf(floating(value));
      case DOUBLE -> Double.valueOf(floating(value));
      case UUID -> value instanceof UUID ? value : uuid(typed(value));
      case DATE -> LocalDate.parse(typed(value));
      case TIME -> inMicroseconds(LocalTime.parse(typed(value)));
      case TIMESTAMP -> inMicroseconds(LocalDateTime.parse(dateAndTime(value)));
      case TIMESTAMP_NS -> LocalDateTime.parse(dateAndTime(value));
      case TIMESTAMP_TZ -> inMicroseconds(instant(value));
      case TIMESTAMP_TZ_NS -> instant(value);
    };
  }

  private static String expected(Simple type) {
    return switch (type) {
      case ANY, STRING -> "text";
      case BYTES -> "bytes, in base64";
      case BOOLEAN -> "true or false";
      case INT, LONG -> "a whole number";
      case NUMBER, FLOAT, DOUBLE -> "a number";
      case UUID -> "a UUID";
      case DATE -> "a date such as 2027-01-31";
      case TIME -> "a time such as 10:15:30";
      case TIMESTAMP, TIMESTAMP_NS -> "a time with no zone, such as 2027-01-31T10:15:30";
      case TIMESTAMP_TZ, TIMESTAMP_TZ_NS -> "a time with its zone, such as 2027-01-31T10:15:30Z";
    };
  }

  private static String text(Object value) {
    return switch (value) {
      case BigDecimal number -> bounded(number).toPlainString();
      case byte[] _ -> throw new IllegalArgumentException("bytes");
      default -> value.toString();
    };
  }

  /** Half a surrogate pair would be sent as a question mark, and find another key's row. */
  private static @Nullable String wellFormed(String text) {
    return text.chars().noneMatch(c -> Character.isSurrogate((char) c))
            || StandardCharsets.UTF_8.newEncoder().canEncode(text)
        ? text
        : null;
  }

  private static String typed(Object value) {
    return text(value).strip();
  }

  private static Boolean flag(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "1" -> true;
      case "false", "0" -> false;
      default -> throw new IllegalArgumentException(text);
    };
  }

  private static BigDecimal number(Object value) {
    String text = typed(value);
    if (text.length() > MOST_DIGITS) {
      throw new IllegalArgumentException("too many digits");
    }
    return bounded(new BigDecimal(text));
  }

  private static BigDecimal bounded(BigDecimal number) {
    if (number.scale() > MOST_DIGITS || number.scale() < -MOST_DIGITS) {
      throw new IllegalArgumentException("too many digits");
    }
    return number;
  }

  private static @Nullable Object exactly(Object value, Function<BigDecimal, Object> narrow) {
    try {
      return narrow.apply(number(value));
    } catch (ArithmeticException _) {
      return null;
    }
  }

  /** Java's own parsers would also take "7d" and hexadecimal. */
  private static String floating(Object value) {
    String text = typed(value);
    return text.matches("NaN|-?Infinity") ? text : number(text).toString();
  }

  private static UUID uuid(String text) {
    if (text.length() != UUID_LENGTH) {
      throw new IllegalArgumentException(text);
    }
    return UUID.fromString(text);
  }

  private static String dateAndTime(Object value) {
    return typed(value).replaceFirst(" ", "T");
  }

  private static Instant instant(Object value) {
    return OffsetDateTime.parse(dateAndTime(value)).toInstant();
  }

  private static @Nullable Object inMicroseconds(TemporalAccessor time) {
    return time.get(ChronoField.NANO_OF_SECOND) % 1_000 == 0 ? time : null;
  }
}
