package dev.thaw.firehose.files;

import de.siegmar.fastcsv.reader.CsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import de.siegmar.fastcsv.reader.RecordType;
import dev.thaw.base.ThawException;
import java.io.CharArrayReader;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the whole CSV records of a text. FastCSV cuts them; this keeps track of their
 * lines, and goes on after one that FastCSV refuses.
 */
final class CsvRecords extends CsvCallbackHandler<CsvRecords> {
  private final Text text;
  private final char delimiter;
  private final boolean trim;
  private final int mostCells;
  private @Nullable Iterator<CsvRecords> reader;
  private @Nullable Object[] cells = new Object[16];
  private int count;
  private int filled;
  private int innerLines;
  private int line;
  private int nextLine;
  private @Nullable String fault;

  /** Starts before a line. Cells past {@code mostCells} are counted and not kept. */
  CsvRecords(Text text, int line, char delimiter, boolean trim, int mostCells) {
    this.text = text;
    this.nextLine = line;
    this.delimiter = delimiter;
    this.trim = trim;
    this.mostCells = mostCells;
  }

  /** Moves to the next record, which may be blank or faulty. False if no whole one is left. */
  boolean next() {
    line = nextLine;
    if (line >= text.lines()) {
      return false;
    }
    fault = null;
    try {
      reader = reader == null ? open() : reader;
      if (!reader.hasNext() || reader.next() == null) {
        beginRecord(line);
      }
    } catch (CsvParseException e) {
      reader = null;
      if (ThawException.reason(e).startsWith("Unclosed")) {
        fault = "A quote is never closed.";
        nextLine = text.isLast() ? text.lines() : line;
        return text.isLast();
      }
      fault = "Text follows the closing quote of a cell. A quote inside quotes is written twice.";
    }
    nextLine = line + innerLines + 1;
    return true;
  }

  int line() {
    return line;
  }

  int start() {
    return text.start(line);
  }

  /** Where the records so far end. */
  int end() {
    return text.start(nextLine);
  }

  /** Why the record cannot be cut into cells. */
  @Nullable String fault() {
    return fault;
  }

  int count() {
    return count;
  }

  /** The number of cells up to the last that has more than spaces. */
  int filled() {
    return filled;
  }

  /**
   * Whether it is only delimiters and spaces. A lone {@code ""} is how one empty text is written.
   */
  boolean isBlank() {
    return fault == null && filled == 0 && !(count == 1 && "".equals(cells[0]));
  }

  /** The first cells in a new array: strings, and nulls for those that are empty or missing. */
  @Nullable Object[] cells(int width) {
    @Nullable Object[] row = new Object[width];
    System.arraycopy(cells, 0, row, 0, Math.min(width, Math.min(count, mostCells)));
    return row;
  }

  private Iterator<CsvRecords> open() {
    int from = text.start(line);
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .trimWhitespacesAroundQuotes(trim)
        .allowUnclosedQuote(false)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
        .maxBufferSize(text.length + (1 << 15))
        .build(this, new CharArrayReader(text.chars, from, text.start(text.lines()) - from))
        .iterator();
  }

  @Override
  protected void beginRecord(long startingLineNumber) {
    count = 0;
    filled = 0;
    innerLines = 0;
  }

  @Override
  protected void addField(char[] chars, int from, int length, boolean quoted) {
    String cell = length == 0 ? "" : new String(chars, from, length);
    if (quoted) {
      for (int at = from; at < from + length; at++) {
        innerLines += Text.endsLine(chars, at, from + length) ? 1 : 0;
      }
    } else if (trim) {
      cell = cell.strip();
    }
    if (count < mostCells) {
      if (count == cells.length) {
        cells = Arrays.copyOf(cells, 2 * count);
      }
      cells[count] = quoted || !cell.isEmpty() ? cell : null;
    }
    count++;
    if (length > 0 && (chars[from] > ' ' || quoted || !cell.isBlank())) {
      filled = count;
    }
  }

  @Override
  protected CsvRecords buildRecord() {
    return this;
  }

  @Override
  protected RecordType getRecordType() {
    return RecordType.DATA;
  }

  @Override
  protected int getFieldCount() {
    return count;
  }

  @Override
  protected void setComment(char[] chars, int from, int length) {
    throw new IllegalStateException("Comments are switched off");
  }

  @Override
  protected void setEmpty() {
    count = 0;
  }
}
