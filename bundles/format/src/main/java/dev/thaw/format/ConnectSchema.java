package dev.thaw.format;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Kafka Connect's schemas, with Debezium's logical types, and values in the form they call for. */
final class ConnectSchema {
  private static final List<Field> SOURCE =
      List.of(
          Field.of("connector", Simple.STRING),
          Field.of("ts_ms", Simple.LONG),
          Field.of("snapshot", Simple.STRING),
          Field.of("table", Simple.STRING),
          Field.of("snapshot_id", Simple.STRING),
          Field.of("offset", Simple.LONG));

  private ConnectSchema() {}

  static Map<String, Object> ofKey(List<Field> fields) {
    return struct("thaw.Key", members(fields), false);
  }

  /** Debezium's transforms and sinks know an envelope by the end of its name. */
  static Map<String, Object> ofEnvelope(List<Field> fields) {
    return struct(
        "thaw.Envelope",
        List.of(
            member("before", struct("thaw.Value", members(fields), true)),
            member("after", struct("thaw.Value", members(fields), true)),
            member("source", struct("thaw.Source", members(SOURCE), false)),
            member("op", of(Simple.STRING, false)),
            member("ts_ms", of(Simple.LONG, true))),
        false);
  }

  private static Map<String, Object> struct(String name, List<?> members, boolean optional) {
    Map<String, Object> schema = schema("struct", "name", name, "fields", members);
    schema.put("optional", optional);
    return schema;
  }

  private static List<Map<String, Object>> members(List<Field> fields) {
    return fields.stream().map(f -> member(f.name(), of(f.type(), !f.required()))).toList();
  }

  private static Map<String, Object> member(String name, Map<String, Object> schema) {
    schema.put("field", name);
    return schema;
  }

  private static Map<String, Object> of(Type type, boolean optional) {
    Map<String, Object> schema =
        switch (type) {
          case Simple simple -> simple(simple);
          case Type.Decimal decimal -> decimal(decimal);
          case Type.Struct struct -> schema("struct", "fields", members(struct.fields()));
          case Type.ListOf list -> schema("array", "items", of(list.element(), true));
          case Type.MapOf map ->
              schema("map", "keys", of(Simple.STRING, false), "values", of(map.value(), true));
        };
    schema.put("optional", optional);
    return schema;
  }

  /** Connect reads a decimal from a JSON number as well as from base64. */
  private static Map<String, Object> decimal(Type.Decimal decimal) {
    Map<String, Object> parameters = new LinkedHashMap<>();
    parameters.put("scale", Integer.toString(decimal.scale()));
    parameters.put("connect.decimal.precision", Integer.toString(decimal.precision()));
    Map<String, Object> schema = logical("bytes", "org.apache.kafka.connect.data.Decimal");
    schema.put("parameters", parameters);
    return schema;
  }

  private static Map<String, Object> simple(Simple type) {
    return switch (type) {
      case BOOLEAN -> schema("boolean");
      case INT -> schema("int32");
      case LONG -> schema("int64");
      case FLOAT -> schema("float");
      case DOUBLE -> schema("double");
      case STRING, NUMBER -> schema("string");
      case BYTES -> schema("bytes");
      case UUID -> logical("string", "io.debezium.data.Uuid");
      case DATE -> logical("int32", "io.debezium.time.Date");
      case TIME -> logical("int64", "io.debezium.time.MicroTime");
      case TIMESTAMP -> logical("int64", "io.debezium.time.MicroTimestamp");
      case TIMESTAMP_NS -> logical("int64", "io.debezium.time.NanoTimestamp");
      case TIMESTAMP_TZ, TIMESTAMP_TZ_NS -> logical("string", "io.debezium.time.ZonedTimestamp");
      case ANY -> logical("string", "io.debezium.data.Json");
    };
  }

  private static Map<String, Object> logical(String type, String name) {
    return schema(type, "name", name, "version", 1);
  }

  private static Map<String, Object> schema(String type, Object... namesAndValues) {
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("type", type);
    for (int i = 0; i < namesAndValues.length; i += 2) {
      schema.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return schema;
  }

  /** A value as the schema of its type declares it. */
  static @Nullable Object conform(@Nullable Object value, Type type) {
    if (value == null) {
      return null;
    }
    return switch (type) {
      case Simple.NUMBER -> Json.plain(value);
      case Simple.ANY -> Json.of(value);
      case Simple.DATE -> ((LocalDate) value).toEpochDay();
      case Simple.TIME -> ((LocalTime) value).toNanoOfDay() / 1_000;
      case Simple.TIMESTAMP -> sinceEpoch((LocalDateTime) value, 1_000);
      case Simple.TIMESTAMP_NS -> sinceEpoch((LocalDateTime) value, 1);
      case Simple _, Type.Decimal _ -> value;
      case Type.ListOf list -> {
        List<@Nullable Object> items = new ArrayList<>();
        ((List<?>) value).forEach(item -> items.add(conform(item, list.element())));
        yield items;
      }
      case Type.MapOf map -> {
        Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
        ((Map<?, ?>) value).forEach((key, item) -> entries.put(key, conform(item, map.value())));
        yield entries;
      }
      case Type.Struct struct -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (Field field : struct.fields()) {
          members.put(field.name(), conform(((Map<?, ?>) value).get(field.name()), field.type()));
        }
        yield members;
      }
    };
  }

  private static long sinceEpoch(LocalDateTime time, int nanosPerUnit) {
    return time.toEpochSecond(ZoneOffset.UTC) * (1_000_000_000 / nanosPerUnit)
        + time.get(ChronoField.NANO_OF_SECOND) / nanosPerUnit;
  }
}
