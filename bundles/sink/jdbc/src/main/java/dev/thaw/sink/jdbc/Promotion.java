package dev.thaw.sink.jdbc;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.format.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A change of a field's type, and what it does to the text that a column has for a value. */
record Promotion(Field from, Field to) {
  /** Whether every old value is a value of the new type, as Iceberg's rules of evolution ensure. */
  boolean widens() {
    Type old = from.type();
    return switch (to.type()) {
      case Type.Decimal(int precision, int scale) when old instanceof Type.Decimal(int p, int s) ->
          precision >= p && scale == s;
      case Type _ when old == Simple.ANY -> Column.isJson(from); // Iceberg's "unknown": all null.
      case Simple.LONG -> old == Simple.INT;
      case Simple.DOUBLE -> old == Simple.FLOAT;
      case Simple.TIMESTAMP, Simple.TIMESTAMP_NS -> old == Simple.DATE;
      case Simple _ -> false;
      default -> old.getClass() == to.type().getClass();
    };
  }

  /** Whether old values, where they are kept as text, are now spelt another way. */
  boolean changesText() {
    return to.id() != Field.NO_ID
        && !FieldText.same(from.type(), to.type())
        && widens()
        && (Column.isJson(to) || from.type() == Simple.DATE || from.type() == Simple.FLOAT);
  }

  String apply(String text) {
    Object value =
        convert(Column.isJson(to) ? StoredJson.parse(text) : text, from.type(), to.type());
    if (value == null) {
      return text;
    }
    return Column.isJson(to) ? StoredJson.of(value, to.type()) : Json.plain(value);
  }

  private static @Nullable Object convert(@Nullable Object value, Type from, Type to) {
    if (value == null) {
      return null;
    }
    return switch (to) {
      case Simple.DOUBLE -> from == Simple.FLOAT ? widen(value) : value;
      case Simple.TIMESTAMP, Simple.TIMESTAMP_NS ->
          from == Simple.DATE ? value + "T00:00:00" : value;
      case Type.Struct struct when from instanceof Type.Struct old ->
          struct((Map<?, ?>) value, old, struct);
      case Type.ListOf(Type element) when from instanceof Type.ListOf(Type old) -> {
        List<@Nullable Object> items = new ArrayList<>();
        ((List<?>) value).forEach(item -> items.add(convert(item, old, element)));
        yield items;
      }
      case Type.MapOf map when from instanceof Type.MapOf old -> {
        Map<@Nullable Object, @Nullable Object> entries = new HashMap<>();
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
          entries.put(
              convert(entry.getKey(), old.key(), map.key()),
              convert(entry.getValue(), old.value(), map.value()));
        }
        yield entries;
      }
      default -> value;
    };
  }

  private static Object widen(Object number) {
    return (double) Float.parseFloat(number.toString());
  }

  private static Object struct(Map<?, ?> members, Type.Struct from, Type.Struct to) {
    Map<String, @Nullable Object> converted = new HashMap<>();
    for (Field field : to.fields()) {
      converted.put(field.name(), field.initialDefault());
      for (Field old : from.fields()) {
        if (old.id() == field.id()) {
          converted.put(field.name(), convert(members.get(old.name()), old.type(), field.type()));
        }
      }
    }
    return converted;
  }
}
