package dev.thaw.firehose;

import java.util.List;

/**
 * The fields of rows, in order.
 *
 * @param key the names of the fields that identify a row; empty if rows have no key
 */
public record RowSchema(List<Field> fields, List<String> key) {
  public RowSchema {
    fields = List.copyOf(fields);
    key = List.copyOf(key);
  }

  /** Fields of one type with no key, as a file without declared types has them. */
  public static RowSchema of(List<String> names, Type type) {
    return new RowSchema(names.stream().map(name -> Field.of(name, type)).toList(), List.of());
  }

  public List<String> names() {
    return fields.stream().map(Field::name).toList();
  }

  /** The place of the field with exactly this name, or -1. */
  public int indexOf(String name) {
    for (int i = 0; i < fields.size(); i++) {
      if (fields.get(i).name().equals(name)) {
        return i;
      }
    }
    return -1;
  }
}
