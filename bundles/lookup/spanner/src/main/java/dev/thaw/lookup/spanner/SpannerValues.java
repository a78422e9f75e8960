package dev.thaw.lookup.spanner;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.Value;
import com.google.spanner.v1.TypeAnnotationCode;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.JsonColumn;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Spanner's types and their encodings, as type.proto gives them. */
final class SpannerValues {
  private static final int LONGEST_KEY = 8 << 10;
  private static final int NUMERIC_SCALE = 9;
  private static final int NUMERIC_WHOLE_DIGITS = 29;

  private SpannerValues() {}

  static Type type(com.google.spanner.v1.Type type) {
    return switch (type.getCode()) {
      case BOOL -> Simple.BOOLEAN;
      case INT64, ENUM -> Simple.LONG;
      case FLOAT32 -> Simple.FLOAT;
      case FLOAT64 -> Simple.DOUBLE;
      case NUMERIC -> Simple.NUMBER;
      case BYTES, PROTO -> Simple.BYTES;
      case DATE -> Simple.DATE;
      case TIMESTAMP -> Simple.TIMESTAMP_TZ_NS;
      case UUID -> Simple.UUID;
      case JSON -> Simple.ANY;
      case STRING, INTERVAL -> Simple.STRING;
      case ARRAY -> new Type.ListOf(type(type.getArrayElementType()));
      default -> throw new ThawException("Spanner's type " + type.getCode() + " cannot be read.");
    };
  }

  static @Nullable Object decode(Value value, com.google.spanner.v1.Type type) {
    if (value.hasNullValue()) {
      return null;
    }
    String text = value.getStringValue();
    return switch (type.getCode()) {
      case BOOL -> value.getBoolValue();
      case INT64, ENUM -> Long.valueOf(text);
      case FLOAT32 -> Float.valueOf((float) floating(value));
      case FLOAT64 -> Double.valueOf(floating(value));
      case NUMERIC -> number(text);
      case BYTES, PROTO -> Base64.getDecoder().decode(text);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP -> Instant.parse(text);
      case UUID -> UUID.fromString(text);
      case JSON -> JsonColumn.parse(text);
      case ARRAY -> list(value, type.getArrayElementType());
      default -> text;
    };
  }

  static Value encode(Object part) {
    Value.Builder value = Value.newBuilder();
    return (switch (part) {
          case Boolean flag -> value.setBoolValue(flag);
          case Double number when Double.isFinite(number) -> value.setNumberValue(number);
          case Float number when Float.isFinite(number) ->
              value.setNumberValue(number.doubleValue());
          case BigDecimal number -> value.setStringValue(number.toPlainString());
          case byte[] bytes -> value.setStringValue(Base64.getEncoder().encodeToString(bytes));
          default -> value.setStringValue(part.toString());
        })
        .build();
  }

  /** Whether a key column can have this value. Spanner fails a whole read for one that cannot. */
  static boolean fitsKey(@Nullable Object part, com.google.spanner.v1.Type type) {
    return switch (part) {
      case String text -> text.getBytes(UTF_8).length <= LONGEST_KEY;
      case byte[] bytes -> bytes.length <= LONGEST_KEY;
      case BigDecimal number ->
          type.getTypeAnnotation() == TypeAnnotationCode.PG_NUMERIC
              || (number.scale() <= NUMERIC_SCALE
                  && number.precision() - number.scale() <= NUMERIC_WHOLE_DIGITS);
      case LocalDate date -> date.getYear() >= 1 && date.getYear() <= 9999;
      case Instant time -> fitsKey(LocalDate.ofInstant(time, ZoneOffset.UTC), type);
      case null, default -> true;
    };
  }

  /** NaN and the infinities come as text. */
  private static double floating(Value value) {
    return value.hasStringValue()
        ? Double.parseDouble(value.getStringValue())
        : value.getNumberValue();
  }

  private static BigDecimal number(String text) {
    if (text.equals("NaN")) {
      throw new ThawException("A numeric column holds NaN, which is no decimal number.");
    }
    return new BigDecimal(text);
  }

  private static List<@Nullable Object> list(Value value, com.google.spanner.v1.Type element) {
    List<@Nullable Object> items = new ArrayList<>();
    value.getListValue().getValuesList().forEach(item -> items.add(decode(item, element)));
    return items;
  }
}
