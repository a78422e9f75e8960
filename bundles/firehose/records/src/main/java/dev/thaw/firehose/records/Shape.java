package dev.thaw.firehose.records;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.RowSchema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.io.SerializedString;

/**
 * The keys of a JSON object so far, as a node in a tree of all the key orders met. Objects with the
 * same keys share a schema, and the key that came next last time is matched without a look-up.
 */
final class Shape {
  /** A key, with its place in the row and the shape after it. A repeated key keeps its place. */
  record Step(SerializedString key, Column column, int slot, Shape then) {}

  private final @Nullable Shape before;
  private final @Nullable Field last;
  private final int width;
  private final Map<String, Step> steps = HashMap.newHashMap(1);
  private @Nullable Step likely;
  private @Nullable RowSchema schema;

  /** No keys yet. */
  Shape() {
    this(null, null, 0);
  }

  private Shape(@Nullable Shape before, @Nullable Field last, int width) {
    this.before = before;
    this.last = last;
    this.width = width;
  }

  int width() {
    return width;
  }

  @Nullable Step likely() {
    return likely;
  }

  @Nullable Step take(String key) {
    likely = steps.get(key);
    return likely;
  }

  Step add(Column column) {
    String key = column.field().name();
    Shape repeated = this;
    while (repeated != null && !(repeated.last != null && repeated.last.name().equals(key))) {
      repeated = repeated.before;
    }
    Shape then = repeated == null ? new Shape(this, column.field(), width + 1) : this;
    int slot = (repeated == null ? then : repeated).width - 1;
    likely = new Step(new SerializedString(key), column, slot, then);
    steps.put(key, likely);
    return likely;
  }

  RowSchema schema() {
    if (schema == null) {
      List<Field> fields = new ArrayList<>();
      for (Shape at = this; at != null && at.last != null; at = at.before) {
        fields.add(at.last);
      }
      schema = new RowSchema(fields.reversed(), List.of());
    }
    return schema;
  }
}
