package dev.thaw.runtime.felix;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One of the comma-separated parts of a manifest header. Felix's own parser takes a tenth of a
 * start-up to read every bundle's headers; this looks only for what it is asked.
 */
record Clause(String text) {
  static List<Clause> parse(@Nullable String header) {
    return header == null ? List.of() : split(header, ',').stream().map(Clause::new).toList();
  }

  String name() {
    int end = text.indexOf(';');
    return end < 0 ? text : text.substring(0, end).strip();
  }

  /** An export with no {@code uses}, which is costly to check and moot within one class loader. */
  static String withoutUses(String header) {
    return header.replaceAll(";uses:=(\"[^\"]*\"|[\\w.]+)", "");
  }

  boolean isOptional() {
    return text.contains("optional") && value("resolution").equals("optional");
  }

  /** An attribute or a directive, without its quotes; empty if there is none. */
  String value(String key) {
    for (String part : split(text, ';')) {
      if (part.startsWith(key + "=") || part.startsWith(key + ":")) {
        return part.substring(part.indexOf('=') + 1).replace("\"", "").strip();
      }
    }
    return "";
  }

  private static List<String> split(String text, char separator) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int from = 0;
    for (int end = text.indexOf(separator); end >= 0; end = text.indexOf(separator, from)) {
      int quote = text.indexOf('"', from, end);
      if (quote < 0) {
        parts.add(text.substring(start, end).strip());
        start = end + 1;
        from = start;
      } else {
        from = Math.max(quote, text.indexOf('"', quote + 1)) + 1;
      }
    }
    parts.add(text.substring(start).strip());
    return parts;
  }
}
