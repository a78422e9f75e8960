package dev.thaw.firehose.records;

import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;

/** Makes rows of JSON objects, each with just the fields that it has. For one thread. */
public final class JsonRows {
  /** Objects whose keys are data would grow the tree of shapes without end. */
  private static final int MOST_REMEMBERED = 32 << 20;

  private static final int BYTES_FOR_EACH_STEP = 300;

  private final ColumnTypes types;
  private final Limits limits;
  private final JsonValues values;
  private Shape root = new Shape();
  private long remembered;
  private int lastWidth;

  public JsonRows(ColumnTypes types, Limits limits) {
    this.types = types;
    this.limits = limits;
    this.values = new JsonValues(limits);
  }

  /**
   * Reads the parser's next value, to its last token.
   *
   * @throws RecordException if that is no object, is past a limit, or has a value of a wrong type
   * @throws tools.jackson.core.JacksonException if it is not JSON
   */
  public Row next(JsonParser parser) {
    values.beginRecord();
    if (parser.nextToken() != JsonToken.START_OBJECT) {
      throw notAnObject(parser);
    }
    if (remembered > MOST_REMEMBERED) {
      root = new Shape();
      remembered = 0;
    }
    Shape shape = root;
    @Nullable Object[] row = new Object[lastWidth];
    for (Shape.Step step = step(shape, parser); step != null; step = step(shape, parser)) {
      if (step.slot() == row.length) {
        row = Arrays.copyOf(row, 2 * row.length + 1);
      }
      row[step.slot()] = step.column().read(values.next(parser, 1));
      shape = step.then();
    }
    lastWidth = shape.width();
    return new Row(
        shape.schema(), Op.INSERT, row.length == lastWidth ? row : Arrays.copyOf(row, lastWidth));
  }

  /** Reads the one value that the parser holds. */
  public Row only(JsonParser parser) {
    Row row = next(parser);
    requireEnd(parser);
    return row;
  }

  /** Refuses any text after the value that was read. */
  public static void requireEnd(JsonParser parser) {
    if (parser.nextToken() != null) {
      throw new RecordException("More JSON follows the object.");
    }
  }

  private Shape.@Nullable Step step(Shape shape, JsonParser parser) {
    Shape.Step likely = shape.likely();
    if (likely == null) {
      var _ = parser.nextToken();
    } else if (parser.nextName(likely.key())) {
      return likely;
    }
    if (parser.currentToken() != JsonToken.PROPERTY_NAME) {
      return null;
    }
    String key = parser.currentName();
    Shape.Step step = shape.take(key);
    if (step == null) {
      step = shape.add(types.column(key, Type.Simple.ANY));
      remembered += BYTES_FOR_EACH_STEP + key.length() + Math.min(shape.width(), 100);
    }
    limits.checkColumns(step.then().width());
    return step;
  }

  private RecordException notAnObject(JsonParser parser) {
    if (parser.currentToken() != JsonToken.START_ARRAY) {
      return new RecordException("The record is not a JSON object.");
    }
    for (int depth = 2; parser.nextToken() == JsonToken.START_ARRAY; depth++) {
      limits.checkDepth(depth);
    }
    return new RecordException("The record is a JSON array, not an object.");
  }
}
