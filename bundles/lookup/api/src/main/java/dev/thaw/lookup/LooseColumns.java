package dev.thaw.lookup;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns to read from a store with no schema: the chosen ones, null where a row lacks them, or
 * else all that each row has, by name.
 */
public record LooseColumns(List<String> chosen) {
  public LooseColumns {
    chosen = chosen.stream().distinct().toList();
  }

  public Type type(Function<String, Type> typeOf) {
    return chosen.isEmpty()
        ? Layout.ANY_COLUMNS
        : new Type.Struct(chosen.stream().map(name -> Field.of(name, typeOf.apply(name))).toList());
  }

  /** A row of plain values, from the store's own. */
  public <V> Map<String, @Nullable Object> row(
      Map<String, V> stored, Function<V, @Nullable Object> plain) {
    if (chosen.isEmpty()) {
      return all(stored, plain);
    }
    Map<String, @Nullable Object> row = LinkedHashMap.newLinkedHashMap(chosen.size());
    for (String name : chosen) {
      V value = stored.get(name);
      row.put(name, value == null ? null : plain.apply(value));
    }
    return row;
  }

  /** Every member of a row or of a map in it, as plain values in the order of their names. */
  public static <V> Map<String, @Nullable Object> all(
      Map<String, V> stored, Function<V, @Nullable Object> plain) {
    Map<String, @Nullable Object> members = new TreeMap<>();
    stored.forEach((name, value) -> members.put(name, plain.apply(value)));
    return members;
  }
}
