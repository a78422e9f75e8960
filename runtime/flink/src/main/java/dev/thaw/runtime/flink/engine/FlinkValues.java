package dev.thaw.runtime.flink.engine;

import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import dev.thaw.base.ThawException;
import dev.thaw.format.Json;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericArrayData;
import org.apache.flink.table.data.GenericMapData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.ArrayType;
import org.apache.flink.table.types.logical.DecimalType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.MapType;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.utils.LogicalTypeChecks;
import org.apache.flink.types.variant.Variant;
import org.apache.flink.types.variant.VariantBuilder;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Between Thaw's plain Java values and Flink's internal ones. No number is rounded to fit. */
final class FlinkValues {
  private static final int NANOS_PER_MILLI = 1_000_000;
  private static final int NANO_DIGITS = 9;

  private FlinkValues() {}

  /** Flink's form of a value of a column. */
  static @Nullable Object of(@Nullable Object value, LogicalType type, String column) {
    if (value == null) {
      if (!type.isNullable()) {
        throw unexpectedNull(column);
      }
      return null;
    }
    try {
      return convert(value, type, column);
    } catch (ClassCastException
        | ArithmeticException
        | IllegalArgumentException
        | DateTimeException e) {
      throw new ThawException(
          "The column %s has a %s that does not fit %s. Declare a wider type, or STRING."
              .formatted(column, value.getClass().getSimpleName(), type.asSummaryString()),
          e);
    }
  }

  static ThawException unexpectedNull(String column) {
    return new ThawException(
        "The column " + column + " has a null, but is declared NOT NULL or in the primary key.");
  }

  /** The plain form of a value that is looked up. */
  static @Nullable Object plain(@Nullable Object value, LogicalType type) {
    return switch (value) {
      case StringData text -> text.toString();
      case DecimalData number -> number.toBigDecimal();
      case TimestampData time ->
          type.is(LogicalTypeRoot.TIMESTAMP_WITHOUT_TIME_ZONE)
              ? time.toLocalDateTime()
              : time.toInstant();
      case Integer days when type.is(LogicalTypeRoot.DATE) -> LocalDate.ofEpochDay(days);
      case Integer millis when type.is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE) ->
          LocalTime.ofNanoOfDay((long) millis * NANOS_PER_MILLI);
      case Byte small -> Integer.valueOf(small);
      case Short small -> Integer.valueOf(small);
      case null, default -> value;
    };
  }

  private static Object convert(Object value, LogicalType type, String column) {
    return switch (type.getTypeRoot()) {
      case CHAR, VARCHAR -> StringData.fromString(text(value));
      // SQLite keeps truth as 0 or 1, and times as text.
      case BOOLEAN ->
          value instanceof Number ? Boolean.valueOf(number(value).signum() != 0) : (Boolean) value;
      case TINYINT -> number(value).byteValueExact();
      case SMALLINT -> number(value).shortValueExact();
      case INTEGER -> value instanceof Integer ? value : (Object) number(value).intValueExact();
      case BIGINT -> value instanceof Long ? value : (Object) number(value).longValueExact();
      case FLOAT -> ((Number) value).floatValue();
      case DOUBLE -> ((Number) value).doubleValue();
      case DECIMAL -> decimal(number(value), (DecimalType) type);
      case BINARY, VARBINARY ->
          value instanceof UUID uuid ? UUIDUtil.convert(uuid) : (byte[]) value;
      case DATE ->
          Math.toIntExact(
              (value instanceof String text ? LocalDate.parse(text) : (LocalDate) value)
                  .toEpochDay());
      case TIME_WITHOUT_TIME_ZONE ->
          millis(value instanceof String text ? LocalTime.parse(text) : (LocalTime) value);
      case TIMESTAMP_WITHOUT_TIME_ZONE ->
          timestamp(
              (value instanceof String text
                      ? LocalDateTime.parse(text.replace(' ', 'T'))
                      : (LocalDateTime) value)
                  .toInstant(ZoneOffset.UTC),
              type);
      case TIMESTAMP_WITH_LOCAL_TIME_ZONE ->
          timestamp(
              value instanceof String text
                  ? Instant.parse(text.replace(' ', 'T'))
                  : (Instant) value,
              type);
      case ARRAY -> array((List<?>) value, ((ArrayType) type).getElementType(), column);
      case MAP -> map((Map<?, ?>) value, (MapType) type, column);
      case ROW -> row((Map<?, ?>) value, (RowType) type, column);
      case VARIANT -> variant(value);
      default -> throw new IllegalArgumentException("No value has the type " + type);
    };
  }

  private static String text(Object value) {
    return switch (value) {
      case Map<?, ?> _, List<?> _ -> Json.of(value);
      case BigDecimal number -> number.toPlainString();
      case byte[] bytes -> Base64.getEncoder().encodeToString(bytes);
      default -> value.toString();
    };
  }

  private static BigDecimal number(Object value) {
    return value instanceof BigDecimal number ? number : new BigDecimal(value.toString());
  }

  private static DecimalData decimal(BigDecimal value, DecimalType type) {
    BigDecimal scaled = value.setScale(type.getScale(), RoundingMode.UNNECESSARY);
    DecimalData decimal = DecimalData.fromBigDecimal(scaled, type.getPrecision(), type.getScale());
    if (decimal == null) {
      throw new ArithmeticException("Too many digits");
    }
    return decimal;
  }

  private static int millis(LocalTime time) {
    if (time.get(NANO_OF_SECOND) % NANOS_PER_MILLI != 0) {
      throw new ArithmeticException("Flink's times end at milliseconds");
    }
    return (int) (time.toNanoOfDay() / NANOS_PER_MILLI);
  }

  /** Cut to the declared precision, as a cast would, since Flink's rows hold no more. */
  private static TimestampData timestamp(Instant time, LogicalType type) {
    int unit = Math.powExact(10, NANO_DIGITS - LogicalTypeChecks.getPrecision(type));
    return TimestampData.fromInstant(time.minusNanos(time.get(NANO_OF_SECOND) % unit));
  }

  private static GenericArrayData array(List<?> values, LogicalType element, String column) {
    @Nullable Object[] converted = new @Nullable Object[values.size()];
    for (int i = 0; i < converted.length; i++) {
      converted[i] = of(values.get(i), element, column);
    }
    return new GenericArrayData(converted);
  }

  private static GenericMapData map(Map<?, ?> entries, MapType type, String column) {
    Map<@Nullable Object, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(entries.size());
    entries.forEach((key, value) ->
        map.put(of(key, type.getKeyType(), column), of(value, type.getValueType(), column)));
    return new GenericMapData(map);
  }

  private static RowData row(Map<?, ?> members, RowType type, String column) {
    GenericRowData row = new GenericRowData(type.getFieldCount());
    for (int i = 0; i < row.getArity(); i++) {
      row.setField(
          i, of(members.get(type.getFields().get(i).getName()), type.getTypeAt(i), column));
    }
    return row;
  }

  private static Variant variant(@Nullable Object value) {
    VariantBuilder builder = Variant.newBuilder();
    return switch (value) {
      case null -> builder.ofNull();
      case Boolean flag -> builder.of(flag.booleanValue());
      case Integer _, Long _ -> builder.of(((Number) value).longValue());
      case Float number -> builder.of(number.floatValue());
      case Double number -> builder.of(number.doubleValue());
      case Number _ -> builder.of(number(value));
      case byte[] bytes -> builder.of(bytes);
      case LocalDate date -> builder.of(date);
      // Flink's variants have no nanoseconds, times or UUIDs, so those are text.
      case LocalDateTime time when time.get(NANO_OF_SECOND) % 1_000 == 0 -> builder.of(time);
      case Instant time when time.get(NANO_OF_SECOND) % 1_000 == 0 -> builder.of(time);
      case List<?> items -> {
        VariantBuilder.VariantArrayBuilder array = builder.array();
        items.forEach(item -> array.add(variant(item)));
        yield array.build();
      }
      case Map<?, ?> members -> {
        VariantBuilder.VariantObjectBuilder object = builder.object();
        members.forEach((name, member) -> object.add(String.valueOf(name), variant(member)));
        yield object.build();
      }
      default -> builder.of(value.toString());
    };
  }
}
