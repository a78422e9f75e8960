package dev.thaw.firehose.kafka;

import static java.time.ZoneOffset.UTC;
import static java.time.temporal.ChronoUnit.MICROS;
import static java.time.temporal.ChronoUnit.MILLIS;
import static java.time.temporal.ChronoUnit.NANOS;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.firehose.records.RecordException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A schema of Kafka Connect, which says that a text is a decimal or a number a date. */
final class ConnectType {
  static final ConnectType UNDECLARED = new ConnectType(Simple.ANY, value -> value);

  private static final int LARGEST_SCALE = 10_000;

  private final Type type;
  private final UnaryOperator<Object> reader;
  private final Map<String, ConnectType> members = new LinkedHashMap<>();

  private ConnectType(Type type, UnaryOperator<Object> reader) {
    this.type = type;
    this.reader = reader;
  }

  /** A type that is not known here keeps its JSON. */
  static ConnectType of(@Nullable Object declaration) {
    if (!(declaration instanceof Map<?, ?> schema)) {
      return UNDECLARED;
    }
    String name = String.valueOf(schema.get("name"));
    return switch (name.replaceFirst(
        "^(io\\.debezium\\.(time|data)|org\\.apache\\.kafka\\.connect\\.data)\\.", "#")) {
      case "#Decimal" ->
          decimal(schema.get("parameters") instanceof Map<?, ?> given ? given : Map.of());
      case "#VariableScaleDecimal" ->
          new ConnectType(
              Simple.NUMBER, v -> decimal(((Map<?, ?>) v).get("value"), scale((Map<?, ?>) v)));
      case "#Date" -> new ConnectType(Simple.DATE, v -> LocalDate.ofEpochDay((Long) v));
      case "#Time" -> time(MILLIS);
      case "#MicroTime" -> time(MICROS);
      case "#NanoTime" -> time(NANOS);
      case "#Timestamp" -> timestamp(Simple.TIMESTAMP, MILLIS);
      case "#MicroTimestamp" -> timestamp(Simple.TIMESTAMP, MICROS);
      case "#NanoTimestamp" -> timestamp(Simple.TIMESTAMP_NS, NANOS);
      case "#ZonedTimestamp" ->
          new ConnectType(Simple.TIMESTAMP_TZ, v -> OffsetDateTime.parse((String) v).toInstant());
      case "#Uuid" -> new ConnectType(Simple.UUID, v -> UUID.fromString((String) v));
      default -> plain(schema);
    };
  }

  Type type() {
    return type;
  }

  ConnectType member(String name) {
    return members.getOrDefault(name, UNDECLARED);
  }

  @Nullable Object readMember(String name, Map<?, ?> struct) {
    try {
      return member(name).read(struct.get(name));
    } catch (ClassCastException
        | IllegalArgumentException
        | ArithmeticException
        | DateTimeException _) {
      throw new RecordException("The value of " + name + " is not what its schema declares.");
    }
  }

  private @Nullable Object read(@Nullable Object value) {
    return value == null ? null : reader.apply(value);
  }

  private static ConnectType plain(Map<?, ?> schema) {
    return switch (String.valueOf(schema.get("type"))) {
      case "boolean" -> new ConnectType(Simple.BOOLEAN, Boolean.class::cast);
      case "int8", "int16", "int32" -> new ConnectType(Simple.INT, v -> Math.toIntExact((Long) v));
      case "int64" -> new ConnectType(Simple.LONG, Long.class::cast);
      case "float" -> new ConnectType(Simple.FLOAT, v -> Float.valueOf(v.toString()));
      case "double" -> new ConnectType(Simple.DOUBLE, v -> Double.valueOf(v.toString()));
      case "string" -> new ConnectType(Simple.STRING, String.class::cast);
      case "bytes" -> new ConnectType(Simple.BYTES, v -> Base64.getDecoder().decode((String) v));
      case "array" -> array(of(schema.get("items")));
      case "map" -> map(of(schema.get("values")));
      case "struct" -> struct(schema.get("fields") instanceof List<?> fields ? fields : List.of());
      default -> UNDECLARED;
    };
  }

  private static ConnectType array(ConnectType item) {
    return new ConnectType(
        new Type.ListOf(item.type),
        value -> {
          List<@Nullable Object> items = new ArrayList<>();
          ((List<?>) value).forEach(each -> items.add(item.read(each)));
          return items;
        });
  }

  /** A map whose keys are not text comes as an array of pairs, and is kept as that. */
  private static ConnectType map(ConnectType item) {
    return new ConnectType(
        Simple.ANY,
        value -> {
          if (!(value instanceof Map<?, ?> map)) {
            return value;
          }
          Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
          map.forEach((key, each) -> entries.put(key, item.read(each)));
          return entries;
        });
  }

  private static ConnectType struct(List<?> declarations) {
    Map<String, ConnectType> members = new LinkedHashMap<>();
    for (Object declaration : declarations) {
      if (declaration instanceof Map<?, ?> field) {
        members.put(String.valueOf(field.get("field")), of(field));
      }
    }
    List<Field> fields =
        members.entrySet().stream().map(m -> Field.of(m.getKey(), m.getValue().type)).toList();
    ConnectType struct =
        new ConnectType(
            new Type.Struct(fields),
            value -> {
              Map<String, @Nullable Object> values = new LinkedHashMap<>();
              members.forEach(
                  (name, member) -> values.put(name, member.read(((Map<?, ?>) value).get(name))));
              return values;
            });
    struct.members.putAll(members);
    return struct;
  }

  private static ConnectType decimal(Map<?, ?> parameters) {
    int scale = scale(parameters);
    String precision = String.valueOf(parameters.get("connect.decimal.precision"));
    Type type =
        precision.matches("\\d{1,4}")
            ? new Type.Decimal(Integer.parseInt(precision), scale)
            : Simple.NUMBER;
    return new ConnectType(type, value -> decimal(value, scale));
  }

  /** Connect writes the unscaled value in base64 or, if asked, the number itself. */
  private static BigDecimal decimal(@Nullable Object value, int scale) {
    return value instanceof String base64
        ? new BigDecimal(new BigInteger(Base64.getDecoder().decode(base64)), scale)
        : new BigDecimal(String.valueOf(value)).setScale(scale, RoundingMode.UNNECESSARY);
  }

  private static int scale(Map<?, ?> holder) {
    String scale = String.valueOf(holder.get("scale"));
    if (!scale.matches("-?\\d{1,4}")) {
      throw new RecordException("A decimal has no scale, or one past " + LARGEST_SCALE + ".");
    }
    return Integer.parseInt(scale);
  }

  private static ConnectType time(ChronoUnit unit) {
    long nanos = unit.getDuration().toNanos();
    return new ConnectType(
        Simple.TIME, v -> LocalTime.ofNanoOfDay(Math.multiplyExact((Long) v, nanos)));
  }

  private static ConnectType timestamp(Type type, ChronoUnit unit) {
    return new ConnectType(
        type, v -> LocalDateTime.ofInstant(Instant.EPOCH.plus((Long) v, unit), UTC));
  }
}
