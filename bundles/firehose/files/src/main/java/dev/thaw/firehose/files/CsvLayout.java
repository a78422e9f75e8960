package dev.thaw.firehose.files;

import static java.lang.Integer.parseInt;

import java.util.Map;

/**
 * How a CSV file is laid out.
 *
 * @param line where its table starts, counted from 0
 * @param passed how many lines above that are not blank
 * @param padded whether a space follows each delimiter
 * @param decimalCommas whether its numbers seem to have them
 */
record CsvLayout(
    char delimiter,
    int line,
    int passed,
    boolean hasHeader,
    int width,
    boolean padded,
    boolean decimalCommas) {
  private static final Map<Character, String> NAMES =
      Map.of(',', "comma", ';', "semicolon", '\t', "tab", '|', "pipe", ' ', "space");

  static CsvLayout parse(String text) {
    String[] parts = text.split("\\.", -1);
    return new CsvLayout(
        (char) parseInt(parts[0]),
        parseInt(parts[1]),
        parseInt(parts[2]),
        parts[4].contains("h"),
        parseInt(parts[3]),
        parts[4].contains("p"),
        parts[4].contains("c"));
  }

  String text() {
    String flags = (hasHeader ? "h" : "") + (padded ? "p" : "") + (decimalCommas ? "c" : "");
    return (int) delimiter + "." + line + "." + passed + "." + width + "." + flags;
  }

  void describe(Map<String, String> facts) {
    String name = NAMES.getOrDefault(delimiter, String.valueOf(delimiter));
    facts.put("delimiter", padded ? name + " and space" : name);
    facts.put("header", hasHeader ? "line " + (line + 1) : "none");
    if (passed > 0) {
      facts.put("passed over", passed + (passed == 1 ? " line" : " lines"));
    }
  }
}
