package dev.thaw.firehose;

import org.jspecify.annotations.Nullable;

/**
 * A column, or a member of a struct.
 *
 * @param id stays the same when the field is renamed or widened; {@link #NO_ID} if only its name
 *     identifies it
 * @param initialDefault its value in rows that were written before it was added
 */
public record Field(
    int id, String name, Type type, boolean required, @Nullable Object initialDefault) {
  public static final int NO_ID = -1;

  /** An optional field that is known by its name alone. */
  public static Field of(String name, Type type) {
    return new Field(NO_ID, name, type, false, null);
  }
}
