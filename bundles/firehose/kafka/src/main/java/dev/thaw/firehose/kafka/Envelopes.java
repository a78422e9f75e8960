package dev.thaw.firehose.kafka;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.records.Column;
import dev.thaw.firehose.records.ColumnTypes;
import dev.thaw.firehose.records.JsonValues;
import dev.thaw.firehose.records.Limits;
import dev.thaw.firehose.records.RecordException;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Debezium's change events, with or without Kafka Connect's wrapper of schema and payload. */
final class Envelopes {
  private static final int MOST_TABLES = 1000;

  /** What decides a schema: the row's declared type, its fields' names, and its key's. */
  private record Shape(ConnectType declared, List<String> names, List<String> key) {}

  private record Table(RowSchema schema, List<Column> columns) {}

  private final ColumnTypes types;
  private final Limits limits;
  private final JsonValues values;
  private final Map<Shape, Table> tables = new HashMap<>();
  private final Map<Object, ConnectType> declarations = new HashMap<>();

  Envelopes(ColumnTypes types, Limits limits) {
    this.types = types;
    this.limits = limits;
    this.values = new JsonValues(limits);
  }

  static boolean isEnvelope(Collection<?> names) {
    return isWrapper(names) || isEvent(names);
  }

  private static boolean isWrapper(Collection<?> names) {
    return names.size() == 2 && names.containsAll(List.of("schema", "payload"));
  }

  private static boolean isEvent(Collection<?> names) {
    return names.contains("op")
        && (names.contains("after") || names.contains("before"))
        && names.contains("source");
  }

  /** The rows of a record. Unless {@code mustBeEvent}, a wrapper may also hold a plain row. */
  List<Row> read(byte @Nullable [] keyBytes, Map<?, ?> record, boolean mustBeEvent) {
    if (tables.size() + declarations.size() > MOST_TABLES) {
      tables.clear();
      declarations.clear();
    }
    if (!(payload(record) instanceof Map<?, ?> event)) {
      if (payload(record) == null) {
        return List.of(); // A wrapped tombstone.
      }
      throw new RecordException("The payload is not a JSON object.");
    }
    ConnectType declared =
        isWrapper(record.keySet()) && record.get("schema") instanceof Map<?, ?> schema
            ? declarations.computeIfAbsent(schema, ConnectType::of)
            : ConnectType.UNDECLARED;
    Map<?, ?> key = key(keyBytes);
    if (!mustBeEvent && !isEvent(event.keySet())) {
      return List.of(row(table(declared, event, Map.of()), Op.INSERT, declared, event));
    }
    return change(event, key, declared.member(event.get("after") == null ? "before" : "after"));
  }

  /** A database that keeps no old rows gives no {@code before}. The key then stands for it. */
  private List<Row> change(Map<?, ?> event, Map<?, ?> key, ConnectType type) {
    Object before = event.get("before") == null && !key.isEmpty() ? key : event.get("before");
    return switch (String.valueOf(event.get("op"))) {
      case "c", "r" -> List.of(alone(Op.INSERT, image(event.get("after"), "after"), key, type));
      case "d" -> List.of(alone(Op.DELETE, image(before, "before"), key, type));
      case "u" -> {
        Map<?, ?> after = image(event.get("after"), "after");
        Table table = table(type, after, key);
        yield List.of(
            row(table, Op.UPDATE_BEFORE, type, image(before, "before")),
            row(table, Op.UPDATE_AFTER, type, after));
      }
      case "t" -> throw new RecordException("The event truncates its table, which no row can say.");
      default ->
          throw new RecordException("The record is no Debezium event: its op is not c, r, u or d.");
    };
  }

  private Row alone(Op op, Map<?, ?> image, Map<?, ?> key, ConnectType type) {
    return row(table(type, image, key), op, type, image);
  }

  private static Map<?, ?> image(@Nullable Object value, String name) {
    if (value instanceof Map<?, ?> image) {
      return image;
    }
    throw new RecordException("The event has no object " + name + ".");
  }

  private Table table(ConnectType declared, Map<?, ?> image, Map<?, ?> key) {
    limits.checkColumns(image.size());
    List<String> keyNames = image.keySet().containsAll(key.keySet()) ? names(key) : List.of();
    return tables.computeIfAbsent(
        new Shape(declared, names(image), keyNames),
        shape -> {
          List<Column> columns =
              shape.names().stream().map(n -> types.column(n, declared.member(n).type())).toList();
          List<Field> fields = columns.stream().map(Column::field).toList();
          return new Table(new RowSchema(fields, shape.key()), columns);
        });
  }

  private static Row row(Table table, Op op, ConnectType type, Map<?, ?> image) {
    @Nullable Object[] row = new Object[table.columns().size()];
    for (int i = 0; i < row.length; i++) {
      Column column = table.columns().get(i);
      row[i] = column.read(type.readMember(column.field().name(), image));
    }
    return new Row(table.schema(), op, row);
  }

  /** A key that is no JSON object names no columns. */
  private Map<?, ?> key(byte @Nullable [] bytes) {
    if (bytes == null || bytes.length == 0 || bytes[0] != '{') {
      return Map.of();
    }
    try (JsonParser parser = JsonValues.parser(bytes)) {
      values.beginRecord();
      return values.next(parser, 0) instanceof Map<?, ?> key
              && payload(key) instanceof Map<?, ?> fields
          ? fields
          : Map.of();
    } catch (JacksonException e) {
      throw new RecordException("In the key: " + JsonValues.reason(e));
    }
  }

  private static @Nullable Object payload(Map<?, ?> record) {
    return isWrapper(record.keySet()) ? record.get("payload") : record;
  }

  private static List<String> names(Map<?, ?> object) {
    return object.keySet().stream().map(String::valueOf).toList();
  }
}
