package dev.thaw.sink.jdbc;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.format.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/** Nested values as a column holds them. Equal values have equal text, so maps are sorted. */
final class StoredJson {
  /** It reads only what Thaw has written, and that may be of any length. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxStringLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private StoredJson() {}

  static String of(Object value, Type type) {
    return Json.of(sorted(value, type));
  }

  /** Maps, lists, strings, booleans, and numbers that keep their spelling. */
  static @Nullable Object parse(String json) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
      parser.nextToken();
      return read(parser);
    }
  }

  private static @Nullable Object sorted(@Nullable Object value, Type type) {
    if (value instanceof List<?> items) {
      Type element = type instanceof Type.ListOf list ? list.element() : Simple.ANY;
      List<@Nullable Object> copy = new ArrayList<>(items.size());
      items.forEach(item -> copy.add(sorted(item, element)));
      return copy;
    }
    if (value instanceof Map<?, ?> members && type instanceof Type.Struct(List<Field> fields)) {
      Map<String, @Nullable Object> copy = new LinkedHashMap<>();
      fields.forEach(f -> copy.put(f.name(), sorted(members.get(f.name()), f.type())));
      return copy;
    }
    if (value instanceof Map<?, ?> entries) {
      Type element = type instanceof Type.MapOf map ? map.value() : Simple.ANY;
      Map<String, @Nullable Object> copy = new TreeMap<>();
      entries.forEach((key, item) -> copy.put(Json.plain(key), sorted(item, element)));
      return copy;
    }
    return value;
  }

  private static @Nullable Object read(JsonParser parser) {
    return switch (parser.currentToken()) {
      case START_OBJECT -> {
        Map<String, @Nullable Object> members = new LinkedHashMap<>();
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
          parser.nextToken();
          members.put(name, read(parser));
        }
        yield members;
      }
      case START_ARRAY -> {
        List<@Nullable Object> items = new ArrayList<>();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          items.add(read(parser));
        }
        yield items;
      }
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> new Spelt(parser.getString());
      case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
      case VALUE_NULL -> null;
      default -> parser.getString();
    };
  }

  /** A number that is written again exactly as it was read. */
  private static final class Spelt extends Number {
    private static final long serialVersionUID = 1L;

    private final String text;

    Spelt(String text) {
      this.text = text;
    }

    @Override
    public int intValue() {
      return (int) longValue();
    }

    @Override
    public long longValue() {
      return new BigDecimal(text).longValue();
    }

    @Override
    public float floatValue() {
      return Float.parseFloat(text);
    }

    @Override
    public double doubleValue() {
      return Double.parseDouble(text);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
