package dev.thaw.lookup;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import java.util.List;

/**
 * What a table's keys and rows are.
 *
 * @param key the parts of a key, in the order that they are given
 * @param row a {@link Type.Struct}, or {@link #ANY_COLUMNS} if each row has columns of its own
 */
public record Layout(List<Field> key, Type row) {
  /** The rows of a store that has no schema, when no columns were chosen. */
  public static final Type ANY_COLUMNS = new Type.MapOf(Type.Simple.STRING, Type.Simple.ANY);

  public Layout {
    key = List.copyOf(key);
  }
}
