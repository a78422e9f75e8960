package dev.thaw.firehose.files;

import java.util.Locale;
import java.util.regex.Pattern;

/** How a file holds its records. */
enum FileFormat {
  /** Not known yet. */
  AUTO,
  CSV,
  TSV,
  JSON,
  JSONL;

  private static final Pattern OBJECT_ON_A_LINE = Pattern.compile("\\s*+\\{.*}\\h*(\\R|\\z)");
  private static final Pattern OBJECT_OR_ARRAY =
      Pattern.compile("\\s*+(\\{|\\[\\s*+([\\[\\]{]|\\z))");

  /** The format of a text that starts like this. */
  static FileFormat of(CharSequence start) {
    if (OBJECT_ON_A_LINE.matcher(start).lookingAt()) {
      return JSONL;
    }
    return OBJECT_OR_ARRAY.matcher(start).lookingAt() ? JSON : CSV;
  }

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
