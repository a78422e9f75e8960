package dev.thaw.firehose.files;

import dev.thaw.firehose.Row;
import dev.thaw.firehose.records.JsonRows;
import dev.thaw.firehose.records.JsonValues;
import dev.thaw.firehose.records.RecordException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** An array of objects, or objects one after another, laid out in any way. */
final class JsonDocumentParser implements RecordParser {
  private static final String IN_ARRAY = "array";
  private static final int UNFINISHED = -1;

  private final JsonRows rows;
  private boolean inArray;
  private int at;

  JsonDocumentParser(JsonRows rows, String state) {
    this.rows = rows;
    this.inArray = state.equals(IN_ARRAY);
  }

  @Override
  public String state() {
    return inArray ? IN_ARRAY : "";
  }

  @Override
  public int parse(Text text, Run run) {
    at = 0;
    for (boolean goesOn = true; goesOn && skipToValue(text) && !run.isFull(); ) {
      try {
        readObjects(text, run);
      } catch (RecordException.PastLimit e) {
        run.fail(e.reason(), at);
      } catch (RecordException e) {
        goesOn = skipBadValue(text, run, e.reason());
      } catch (JacksonException e) {
        goesOn = skipBadValue(text, run, JsonValues.reason(e));
      }
    }
    if (text.isLast() && at == text.length && inArray) {
      run.bad("The JSON is cut short: its array is never closed.", at, at);
      inArray = false;
    }
    return at;
  }

  private void readObjects(Text text, Run run) {
    int origin = at;
    try (JsonParser parser = JsonValues.parser(text.chars, origin, text.length)) {
      do {
        Row row = rows.next(parser);
        int end = origin + (int) parser.currentLocation().getCharOffset();
        run.row(row, at, end);
        at = end;
      } while (skipToValue(text) && !run.isFull());
    }
  }

  /**
   * Passes the outer array's brackets and commas, and blanks them. To Jackson the objects are then
   * a plain sequence, which one parser can take up at any of them.
   */
  private boolean skipToValue(Text text) {
    for (; at < text.length; at++) {
      char c = text.chars[at];
      if (c == ',' || c == (inArray ? ']' : '[')) {
        inArray ^= c != ',';
        text.chars[at] = ' ';
      } else if (c != ' ' && c != '\t' && !Text.isLineEnd(c)) {
        return true;
      }
    }
    return false;
  }

  /** False if the value may only seem bad because the rest of it has yet to be read. */
  private boolean skipBadValue(Text text, Run run, String reason) {
    int end = endOfValue(text);
    if (end == UNFINISHED) {
      if (!text.isLast()) {
        return false;
      }
      end = text.length;
      inArray = false;
    }
    run.bad(reason, at, end);
    at = end;
    return true;
  }

  /** By its brackets alone, since it is not valid. A string ends with its line at the latest. */
  private int endOfValue(Text text) {
    int depth = 0;
    boolean inString = false;
    boolean escaped = false;
    for (int i = at; i < text.length; i++) {
      char c = text.chars[i];
      if (depth == 0
          && i > at
          && (Text.isLineEnd(c) || (!inString && inArray && (c == ',' || c == ']')))) {
        return i;
      } else if (inString) {
        inString = !Text.isLineEnd(c) && (escaped || c != '"');
        escaped = inString && !escaped && c == '\\';
      } else if (c == '"') {
        inString = true;
      } else if (c == '{' || c == '[') {
        depth++;
      } else if ((c == '}' || c == ']') && --depth <= 0) {
        return i + 1;
      }
    }
    return UNFINISHED;
  }
}
