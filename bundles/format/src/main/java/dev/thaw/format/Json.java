package dev.thaw.format;

import org.jspecify.annotations.Nullable;

/** The spelling of any value that {@link dev.thaw.firehose.Type} lists. Thread-safe. */
public final class Json {
  private Json() {}

  /** A value as JSON, on one line. A {@link dev.thaw.firehose.Row} is an object of its fields. */
  public static String of(@Nullable Object value) {
    return new JsonBuffer().value(value).takeText();
  }

  /** {@link #of} in UTF-8. */
  public static byte[] utf8(@Nullable Object value) {
    return new JsonBuffer().value(value).takeBytes();
  }

  /** A value as text: its JSON, but with no quotes or escapes where that would be a string. */
  public static String plain(Object value) {
    return value instanceof String text ? text : new JsonBuffer().plain(value);
  }
}
