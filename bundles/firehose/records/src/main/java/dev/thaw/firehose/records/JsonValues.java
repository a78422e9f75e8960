package dev.thaw.firehose.records;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;

/** JSON as plain Java values whose numbers keep their digits, within limits. For one thread. */
public final class JsonValues {
  private static final int LARGEST_EXPONENT = 10_000;

  /** What Jackson adds for programmers: a location, or the name of a feature or method. */
  private static final Pattern ASIDE =
      Pattern.compile(
          "(?s)( \\((for|start marker|not recog|consider|enable).*|: enable.*|, from `[^)]*)");

  /** Sizes and depth are checked here and by the source, in the words of {@link Limits}. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private final Limits limits;
  private int nested;

  public JsonValues(Limits limits) {
    this.limits = limits;
  }

  public static JsonParser parser(char[] text, int from, int to) {
    return FACTORY.createParser(ObjectReadContext.empty(), text, from, to - from);
  }

  public static JsonParser parser(byte[] text) {
    return FACTORY.createParser(ObjectReadContext.empty(), text);
  }

  /** A syntax error as a sentence. */
  public static String reason(JacksonException error) {
    return error instanceof UnexpectedEndOfInputException
        ? "The JSON is cut short."
        : "Not valid JSON: " + ASIDE.matcher(error.getOriginalMessage()).replaceAll("") + ".";
  }

  /** Starts the count of values anew. */
  public void beginRecord() {
    nested = 0;
  }

  /** The value that starts with the parser's next token, inside {@code depth} containers. */
  public @Nullable Object next(JsonParser parser, int depth) {
    return value(parser, parser.nextToken(), depth);
  }

  private @Nullable Object value(JsonParser parser, @Nullable JsonToken token, int depth) {
    if (token == null) {
      throw new RecordException("The record is empty.");
    }
    return switch (token) {
      case VALUE_STRING -> parser.getString();
      case VALUE_NUMBER_INT -> whole(parser);
      case VALUE_NUMBER_FLOAT -> decimal(parser);
      case VALUE_TRUE -> true;
      case VALUE_FALSE -> false;
      case START_OBJECT -> object(parser, depth + 1);
      case START_ARRAY -> array(parser, depth + 1);
      default -> null;
    };
  }

  private static Number whole(JsonParser parser) {
    if (parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER) {
      return parser.getBigIntegerValue();
    }
    return parser.getLongValue();
  }

  private static BigDecimal decimal(JsonParser parser) {
    try {
      BigDecimal number =
          new BigDecimal(
              parser.getStringCharacters(), parser.getStringOffset(), parser.getStringLength());
      if (number.scale() >= -LARGEST_EXPONENT && number.scale() <= LARGEST_EXPONENT) {
        return number;
      }
    } catch (NumberFormatException _) {
      // Its exponent is past even an int.
    }
    throw new RecordException("A number has an exponent past " + LARGEST_EXPONENT + ".");
  }

  private Map<String, @Nullable Object> object(JsonParser parser, int depth) {
    limits.checkDepth(depth);
    Map<String, @Nullable Object> members = new LinkedHashMap<>();
    for (String name = parser.nextName(); name != null; name = parser.nextName()) {
      limits.checkValues(++nested);
      members.put(name, next(parser, depth));
    }
    return members;
  }

  private List<@Nullable Object> array(JsonParser parser, int depth) {
    limits.checkDepth(depth);
    List<@Nullable Object> items = new ArrayList<>();
    for (JsonToken at = parser.nextToken(); at != JsonToken.END_ARRAY; at = parser.nextToken()) {
      limits.checkValues(++nested);
      items.add(value(parser, at, depth));
    }
    return items;
  }
}
