package dev.thaw.firehose.files;

import dev.thaw.firehose.Row;
import dev.thaw.firehose.records.JsonRows;
import dev.thaw.firehose.records.JsonValues;
import dev.thaw.firehose.records.RecordException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** One object on each line. A bad line spoils no other. */
final class JsonLinesParser implements RecordParser {
  private final JsonRows rows;

  JsonLinesParser(JsonRows rows) {
    this.rows = rows;
  }

  @Override
  public int parse(Text text, Run run) {
    int line = 0;
    while (line < text.lines() && !run.isFull()) {
      line = goodLines(text, line, run);
      if (line < text.lines() && !run.isFull()) {
        lineAlone(text, text.start(line), text.start(++line), run, true);
      }
    }
    int end = text.start(line);
    // An object that is closed is no half line, so a followed file need not end it.
    boolean closed =
        text.next == Text.Next.IDLE
            && !run.isFull()
            && lineAlone(text, end, text.length, run, false);
    return closed ? text.length : end;
  }

  /** Reads lines with one parser, which is much faster, up to the first that gives it trouble. */
  private int goodLines(Text text, int first, Run run) {
    int line = first;
    int origin = text.start(line);
    try (JsonParser parser = JsonValues.parser(text.chars, origin, text.start(text.lines()))) {
      for (; line < text.lines() && !run.isFull(); line++) {
        int from = text.start(line);
        int to = text.start(line + 1);
        if (!text.isBlank(from, to)) {
          Row row = rows.next(parser);
          int end = origin + (int) parser.currentLocation().getCharOffset();
          if (end > to || !text.isBlank(end, to)) {
            break;
          }
          run.row(row, from, to);
        }
      }
    } catch (JacksonException | RecordException _) {
      // The parser may have run on into the next lines, so the cause is found on the line alone.
    }
    return line;
  }

  private boolean lineAlone(Text text, int from, int to, Run run, boolean isWhole) {
    String reason;
    try (JsonParser parser = JsonValues.parser(text.chars, from, to)) {
      run.row(rows.only(parser), from, to);
      return true;
    } catch (JacksonException e) {
      reason = JsonValues.reason(e);
    } catch (RecordException e) {
      reason = e.reason();
    }
    if (isWhole) {
      boolean opensDocument = text.slice(from, to).matches("\\[.*|\\{");
      run.bad(opensDocument ? reason + " Is the file's format json, not jsonl?" : reason, from, to);
    }
    return false;
  }
}
