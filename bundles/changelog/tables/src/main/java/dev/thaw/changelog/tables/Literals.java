package dev.thaw.changelog.tables;

import static java.math.RoundingMode.CEILING;
import static java.math.RoundingMode.FLOOR;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import net.sf.jsqlparser.expression.BooleanValue;
import net.sf.jsqlparser.expression.CastExpression;
import net.sf.jsqlparser.expression.DateTimeLiteralExpression;
import net.sf.jsqlparser.expression.DoubleValue;
import net.sf.jsqlparser.expression.Expression;
import net.sf.jsqlparser.expression.HexValue;
import net.sf.jsqlparser.expression.LongValue;
import net.sf.jsqlparser.expression.SignedExpression;
import net.sf.jsqlparser.expression.StringValue;
import net.sf.jsqlparser.schema.Column;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;

/** Reads a SQL literal as the type of the column that it is compared with, and loses no digit. */
final class Literals {
  private static final int LARGEST_SCALE = 1_000;
  private static final BigDecimal NANOS_PER_DAY = BigDecimal.valueOf(86_400_000_000_000L);

  private Literals() {}

  static Neighbours place(Expression literal, FilterColumn column) {
    String text = text(literal);
    try {
      return switch (column.type().typeId()) {
        case STRING -> Neighbours.exactly(quoted(literal, text));
        case BOOLEAN -> Neighbours.exactly(flag(text));
        case INTEGER -> whole(number(text), Integer.MAX_VALUE, Math::toIntExact);
        case LONG -> whole(number(text), Long.MAX_VALUE, value -> value);
        case FLOAT -> floating(number(text).floatValue());
        case DOUBLE -> floating(number(text).doubleValue());
        case DECIMAL -> decimal(number(text), (Types.DecimalType) column.type());
        case DATE ->
            whole(
                nanos(text).divide(NANOS_PER_DAY, 20, FLOOR), Integer.MAX_VALUE, Math::toIntExact);
        case TIME ->
            whole(
                BigDecimal.valueOf(LocalTime.parse(text).toNanoOfDay(), 3),
                Long.MAX_VALUE,
                value -> value);
        case TIMESTAMP -> whole(nanos(text).movePointLeft(3), Long.MAX_VALUE, value -> value);
        case TIMESTAMP_NANO -> whole(nanos(text), Long.MAX_VALUE, Expressions::nanos);
        case UUID -> Neighbours.exactly(uuid(text));
        case BINARY, FIXED -> Neighbours.exactly(bytes(literal, text, column));
        default -> throw new IllegalArgumentException();
      };
    } catch (IllegalArgumentException | DateTimeException e) {
      throw new IllegalArgumentException(
          "%s has the type %s, and cannot be compared with %s."
              .formatted(column.name(), column.type(), literal),
          e);
    }
  }

  /** A literal's text, without its quotes or the name of its type. */
  static String text(Expression literal) {
    return switch (SqlText.unwrap(literal)) {
      case StringValue string when string.getPrefix() == null ->
          string.getValue().replace("''", "'");
      case LongValue _, DoubleValue _, BooleanValue _ -> SqlText.unwrap(literal).toString();
      case SignedExpression signed -> signed.getSign() + text(signed.getExpression());
      case HexValue hex -> hex.getDigits();
      case DateTimeLiteralExpression time -> time.getValue().replace("'", "");
      case CastExpression typed when typed.isImplicitCast() -> text(typed.getLeftExpression());
      case Column name ->
          throw new IllegalArgumentException(
              name + " is a name, where a value is needed. Text goes in 'single quotes'.");
      default -> throw new IllegalArgumentException(literal + " is not a plain value.");
    };
  }

  /** Engines disagree on whether 7 equals '007'. */
  private static String quoted(Expression literal, String text) {
    require(SqlText.unwrap(literal) instanceof StringValue);
    return text;
  }

  private static boolean flag(String text) {
    String word = text.toLowerCase(Locale.ROOT);
    require(word.matches("true|false|1|0"));
    return word.matches("true|1");
  }

  private static BigDecimal number(String text) {
    BigDecimal number = new BigDecimal(text.strip());
    require(Math.abs((long) number.scale()) <= LARGEST_SCALE);
    return number;
  }

  private static Neighbours floating(double value) {
    require(Double.isFinite(value));
    return Neighbours.floating(value);
  }

  private static BigDecimal nanos(String text) {
    Instant time = Moments.instant(text);
    return BigDecimal.valueOf(time.getEpochSecond())
        .movePointRight(9)
        .add(BigDecimal.valueOf(time.getNano()));
  }

  private static UUID uuid(String text) {
    UUID uuid = UUID.fromString(text);
    require(uuid.toString().equalsIgnoreCase(text));
    return uuid;
  }

  private static ByteBuffer bytes(Expression literal, String text, FilterColumn column) {
    byte[] bytes = HexFormat.of().parseHex(text);
    require(SqlText.unwrap(literal) instanceof HexValue);
    require(!(column.type() instanceof Types.FixedType fixed) || fixed.length() == bytes.length);
    return ByteBuffer.wrap(bytes);
  }

  private static Neighbours whole(BigDecimal value, long most, LongFunction<Object> box) {
    return among(
        value,
        BigDecimal.valueOf(-most - 1),
        BigDecimal.valueOf(most),
        number -> box.apply(number.longValueExact()));
  }

  private static Neighbours decimal(BigDecimal value, Types.DecimalType type) {
    BigDecimal most =
        BigDecimal.TEN.pow(type.precision()).subtract(BigDecimal.ONE).movePointLeft(type.scale());
    return among(value, most.negate(), most, number -> number);
  }

  /** Places a value among the numbers from {@code least} to {@code most} that have their scale. */
  private static Neighbours among(
      BigDecimal value, BigDecimal least, BigDecimal most, Function<BigDecimal, Object> box) {
    BigDecimal below = value.min(most).setScale(most.scale(), FLOOR);
    BigDecimal above = value.max(least).setScale(most.scale(), CEILING);
    if (below.compareTo(above) == 0) {
      return Neighbours.exactly(box.apply(below));
    }
    return new Neighbours(
        below.compareTo(least) < 0 ? null : box.apply(below),
        above.compareTo(most) > 0 ? null : box.apply(above),
        List.of());
  }

  private static void require(boolean fits) {
    if (!fits) {
      throw new IllegalArgumentException();
    }
  }
}
