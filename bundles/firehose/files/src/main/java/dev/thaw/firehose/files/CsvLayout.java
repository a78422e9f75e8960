package dev.thaw.firehose.files;

import static java.lang.Integer.parseInt;

import java.util.Map;

/**
 * How a CSV file is laid out.
 *
 * @param line where its table starts, counted from 0
 * @param padded whether a space follows each delimiter
 * @param decimalCommas whether its numbers seem to have them
 */
record CsvLayout(
    char delimiter, int line, boolean hasHeader, int width, boolean padded, boolean decimalCommas) {
  private static final Map<Character, String> NAMES =
      Map.of(',', "comma", ';', "semicolon", '\t', "tab", '|', "pipe", ' ', "space");

  static CsvLayout parse(String text) {
    String[] parts = text.split("\\.", -1);
    return new CsvLayout(
        (char) parseInt(parts[0]),
        parseInt(parts[1]),
        parts[3].contains("h"),
        parseInt(parts[2]),
        parts[3].contains("p"),
        parts[3].contains("c"));
  }

  String text() {
    String flags = (hasHeader ? "h" : "") + (padded ? "p" : "") + (decimalCommas ? "c" : "");
    return (int) delimiter + "." + line + "." + width + "." + flags;
  }

  void describe(Map<String, String> facts) {
    String name = NAMES.getOrDefault(delimiter, String.valueOf(delimiter));
    facts.put("delimiter", padded ? name + " and space" : name);
    facts.put("header", hasHeader ? "line " + (line + 1) : "none");
  }
}
