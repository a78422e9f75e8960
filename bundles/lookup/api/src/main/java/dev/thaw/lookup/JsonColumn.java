package dev.thaw.lookup;

import dev.thaw.base.ThawException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** The text of a JSON column as plain values, within Jackson's limits on size and nesting. */
public final class JsonColumn {
  private static final JsonFactory FACTORY = new JsonFactory();

  private JsonColumn() {}

  public static @Nullable Object parse(String json) {
    try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), json)) {
      return value(parser, parser.nextToken());
    } catch (JacksonException e) {
      throw ThawException.because("A JSON column cannot be read", e);
    }
  }

  private static @Nullable Object value(JsonParser parser, JsonToken token) {
    if (token == JsonToken.START_OBJECT) {
      Map<String, @Nullable Object> object = new LinkedHashMap<>();
      while (parser.nextName() != null) {
        object.put(parser.currentName(), value(parser, parser.nextToken()));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      List<@Nullable Object> array = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(value(parser, parser.currentToken()));
      }
      return array;
    }
    if (token.isNumeric()) {
      return parser.getNumberValueExact();
    }
    if (token.isBoolean()) {
      return parser.getBooleanValue();
    }
    return parser.getValueAsString();
  }
}
