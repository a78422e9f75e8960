package dev.thaw.firehose.records;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A type that a column can be given, with the way to read its cells. No reading loses a digit,
 * except that of a floating-point number.
 *
 * @param reader takes stripped text or, where {@code isNumeric}, a number that JSON held
 */
record CellType(String name, Type type, boolean isNumeric, Function<Object, Object> reader) {
  static final List<String> NAMES =
      List.of(
          "text boolean int long double decimal decimal(P,S) date time datetime timestamp timestamp_ns uuid"
              .split(" ", -1));
  private static final Pattern SIZED = Pattern.compile("decimal\\((\\d{1,3}), ?(\\d{1,3})\\)");
  private static final Pattern UUID_TEXT =
      Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  static CellType named(String name, Spelling spelling, boolean decimalCommas) {
    NumberText numbers = new NumberText(spelling, decimalCommas);
    NumberText wholes = new NumberText(spelling, true);
    TimeText times = new TimeText(spelling);
    Matcher sized = SIZED.matcher(name);
    if (sized.matches()) {
      var type =
          new Type.Decimal(Integer.parseInt(sized.group(1)), Integer.parseInt(sized.group(2)));
      return numeric(name, type, numbers, number -> fit(number, type));
    }
    return switch (name) {
      case "text", "string" -> textual(name, Simple.STRING, text -> text);
      case "boolean", "bool" -> textual(name, Simple.BOOLEAN, CellType::truth);
      case "int", "integer" -> numeric(name, Simple.INT, wholes, BigDecimal::intValueExact);
      case "long", "bigint" -> numeric(name, Simple.LONG, wholes, BigDecimal::longValueExact);
      case "decimal", "number" -> numeric(name, Simple.NUMBER, numbers, number -> number);
      case "double", "float" -> new CellType(name, Simple.DOUBLE, true, v -> floating(v, numbers));
      case "date" -> textual(name, Simple.DATE, times::date);
      case "time" -> textual(name, Simple.TIME, text -> micros(times.time(text)));
      case "datetime" -> textual(name, Simple.TIMESTAMP, text -> micros(times.dateTime(text)));
      case "timestamp" -> textual(name, Simple.TIMESTAMP_TZ, text -> micros(times.instant(text)));
      case "timestamp_ns" -> textual(name, Simple.TIMESTAMP_TZ_NS, times::instant);
      case "uuid" -> textual(name, Simple.UUID, CellType::uuid);
      default ->
          throw new ThawException("Unknown type " + name + ". " + Names.suggest(name, NAMES));
    };
  }

  private static CellType textual(String name, Type type, Function<String, Object> reader) {
    return new CellType(name, type, false, text -> reader.apply((String) text));
  }

  private static CellType numeric(
      String name, Type type, NumberText numbers, Function<BigDecimal, Object> exact) {
    return new CellType(name, type, true, value -> exact.apply(number(value, numbers)));
  }

  private static BigDecimal number(Object value, NumberText numbers) {
    return value instanceof String text ? numbers.read(text) : new BigDecimal(value.toString());
  }

  private static double floating(Object value, NumberText numbers) {
    return switch (value.toString().toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> {
        double nearest = number(value, numbers).doubleValue();
        if (Double.isInfinite(nearest)) {
          throw new ArithmeticException();
        }
        yield nearest;
      }
    };
  }

  private static BigDecimal fit(BigDecimal number, Type.Decimal type) {
    BigDecimal scaled = number.setScale(type.scale(), RoundingMode.UNNECESSARY);
    if (scaled.precision() > type.precision()) {
      throw new ArithmeticException();
    }
    return scaled;
  }

  private static boolean truth(String text) {
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "true", "t", "yes", "y", "on", "1" -> true;
      case "false", "f", "no", "n", "off", "0" -> false;
      default -> throw new RecordException("is not true or false.");
    };
  }

  private static UUID uuid(String text) {
    if (!UUID_TEXT.matcher(text).matches()) {
      throw new RecordException("is not a UUID.");
    }
    return UUID.fromString(text);
  }

  private static TemporalAccessor micros(TemporalAccessor time) {
    if (time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
      throw new RecordException("is finer than a microsecond. Use timestamp_ns or text.");
    }
    return time;
  }
}
