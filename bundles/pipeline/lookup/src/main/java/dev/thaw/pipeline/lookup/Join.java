package dev.thaw.pipeline.lookup;

import dev.thaw.base.Names;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.lookup.Key;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The setting {@code on}: which column of a row gives each part of the store's key.
 *
 * @param columns each a name, or a path with dots into a struct or an earlier lookup
 */
record Join(String label, List<String> keys, List<String> columns) {
  static Join of(Settings settings) {
    List<String> keys = new ArrayList<>();
    List<String> columns = new ArrayList<>();
    for (String pair : settings.required("on").split(",", -1)) {
      List<String> sides = List.of(pair.strip().split("\\s*=\\s*", -1));
      if (sides.size() > 2 || sides.contains("")) {
        throw new ThawException(
            "The setting %s must be KEY=COLUMN, with commas between several, not '%s'."
                .formatted(settings.label("on"), settings.required("on")));
      }
      keys.add(sides.getFirst());
      columns.add(sides.getLast());
    }
    return new Join(settings.label("on"), keys, columns);
  }

  /** Refuses a column that rows cannot have. Untyped rows may each lack any. */
  void check(RowSchema schema) {
    if (schema.fields().stream().allMatch(field -> field.type() == Type.Simple.ANY)) {
      return;
    }
    for (String column : columns) {
      List<Field> fields = schema.fields();
      for (String name : path(schema, column)) {
        List<String> names = fields.stream().map(Field::name).toList();
        if (!names.contains(name)) {
          throw new ThawException(
              "The setting %s names %s, which is not in the rows. %s"
                  .formatted(label, column, Names.suggest(name, names)));
        }
        if (!(fields.get(names.indexOf(name)).type() instanceof Type.Struct struct)) {
          break;
        }
        fields = struct.fields();
      }
    }
  }

  /** What takes the key from rows with a schema. */
  Function<Row, Key> reader(RowSchema schema) {
    List<Function<Row, @Nullable Object>> parts =
        columns.stream().map(column -> part(schema, column)).toList();
    return row -> {
      @Nullable Object[] values = new @Nullable Object[parts.size()];
      for (int i = 0; i < values.length; i++) {
        values[i] = parts.get(i).apply(row);
      }
      return Key.of(values);
    };
  }

  private static Function<Row, @Nullable Object> part(RowSchema schema, String column) {
    List<String> path = path(schema, column);
    int index = schema.indexOf(path.getFirst());
    return row -> {
      Object value = index < 0 ? null : row.get(index);
      for (int i = 1; i < path.size(); i++) {
        value = value instanceof Map<?, ?> members ? members.get(path.get(i)) : null;
      }
      return value;
    };
  }

  private static List<String> path(RowSchema schema, String column) {
    return schema.indexOf(column) >= 0 ? List.of(column) : List.of(column.split("\\.", -1));
  }
}
