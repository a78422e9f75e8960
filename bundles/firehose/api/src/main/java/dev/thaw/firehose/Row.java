package dev.thaw.firehose;

import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Ordered, named fields that hold plain Java values, as {@link Type} lists them. Immutable. */
public final class Row implements Entry {
  private final RowSchema schema;
  private final Op op;
  private final @Nullable Object[] values;

  /** Takes over {@code values}, one for each field: the caller must not change them afterwards. */
  public Row(RowSchema schema, Op op, @Nullable Object[] values) {
    if (values.length != schema.fields().size()) {
      throw new IllegalArgumentException(values.length + " values for " + schema.names());
    }
    this.schema = schema;
    this.op = op;
    this.values = values;
  }

  public RowSchema schema() {
    return schema;
  }

  public Op op() {
    return op;
  }

  public int size() {
    return values.length;
  }

  public @Nullable Object get(int index) {
    return values[index];
  }

  /** The value of a field, which the schema must have. */
  public @Nullable Object get(String name) {
    int index = schema.indexOf(name);
    if (index < 0) {
      throw new IllegalArgumentException("No field " + name + " among " + schema.names());
    }
    return values[index];
  }

  public List<@Nullable Object> values() {
    return Collections.<@Nullable Object>unmodifiableList(Arrays.<@Nullable Object>asList(values));
  }

  /** A new map from names to values, in the schema's order. */
  public Map<String, @Nullable Object> toMap() {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < values.length; i++) {
      map.put(schema.fields().get(i).name(), values[i]);
    }
    return map;
  }

  public Row withOp(Op other) {
    return new Row(schema, other, values);
  }

  @Override
  public String toString() {
    return op.label() + " " + toMap();
  }
}
