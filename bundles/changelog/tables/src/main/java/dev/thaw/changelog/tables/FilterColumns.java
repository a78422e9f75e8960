package dev.thaw.changelog.tables;

import dev.thaw.base.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** The columns and struct fields that a condition may name, in any letter case. */
final class FilterColumns {
  private final Map<String, Type> types = new LinkedHashMap<>();

  FilterColumns(Schema schema) {
    add("", schema.asStruct());
  }

  private void add(String prefix, Types.StructType struct) {
    for (Types.NestedField field : struct.fields()) {
      types.put(prefix + field.name(), field.type());
      if (field.type() instanceof Types.StructType inner) {
        add(prefix + field.name() + ".", inner);
      }
    }
  }

  FilterColumn find(String typed) {
    List<Map.Entry<String, Type>> matches =
        types.entrySet().stream()
            .filter(column ->
                types.containsKey(typed)
                    ? column.getKey().equals(typed)
                    : column.getKey().equalsIgnoreCase(typed))
            .toList();
    if (matches.isEmpty()) {
      throw new IllegalArgumentException(
          "there is no column " + typed + ". " + Names.suggest(typed, types.keySet()));
    }
    if (matches.size() > 1) {
      throw new IllegalArgumentException(
          "%s could be %s or %s."
              .formatted(typed, matches.get(0).getKey(), matches.get(1).getKey()));
    }
    return new FilterColumn(matches.getFirst().getKey(), matches.getFirst().getValue());
  }
}
