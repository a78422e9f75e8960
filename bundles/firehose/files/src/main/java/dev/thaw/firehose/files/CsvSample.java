package dev.thaw.firehose.files;

import dev.thaw.firehose.records.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The first records of a CSV file as one delimiter cuts them, less blank ones. */
record CsvSample(char delimiter, List<Line> lines, List<Fault> faults) {
  private static final int MOST_LINES = 100;
  private static final int LONGEST_VALUE = 40;
  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern NUMBER = Pattern.compile("[-+]?\\d[\\d.,]*");
  private static final Pattern DATE = Pattern.compile("\\d+[-/]\\d+[-/]\\d+([T ]\\d+:.*)?");

  /** What a cell looks like. Years often name columns, so they prove nothing. */
  enum Kind {
    EMPTY,
    WORDS,
    YEAR,
    NUMBER,
    DATE;

    boolean isValue() {
      return this == NUMBER || this == DATE;
    }

    static Kind of(String cell) {
      String text = Column.strip(cell);
      if (text.isEmpty() || text.length() > LONGEST_VALUE) {
        return text.isEmpty() ? EMPTY : WORDS;
      } else if (CsvSample.NUMBER.matcher(text).matches()) {
        return CsvSample.YEAR.matcher(text).matches() ? YEAR : NUMBER;
      }
      return CsvSample.DATE.matcher(text).matches() ? DATE : WORDS;
    }
  }

  /** A record that cannot be cut into cells. */
  record Fault(int line, String reason, boolean hasDelimiter) {}

  /**
   * One record.
   *
   * @param filled the number of cells up to the last that is not empty
   * @param afterGap whether a blank row comes before it
   * @param spaced whether a space follows a delimiter in it, as in a sentence
   */
  record Line(int number, List<String> cells, int filled, boolean afterGap, boolean spaced) {
    Kind kind(int column) {
      return column < cells.size() ? Kind.of(cells.get(column)) : Kind.EMPTY;
    }

    IntStream columns() {
      return IntStream.range(0, Math.min(filled, cells.size()));
    }

    boolean isLabelled() {
      return cells.getFirst().strip().endsWith(":");
    }

    boolean hasValues() {
      return columns().anyMatch(column -> kind(column).isValue());
    }

    long named() {
      return columns().filter(column -> !cells.get(column).isBlank()).count();
    }
  }

  static CsvSample take(Text text, int firstLine, char delimiter, boolean trim, int mostCells) {
    List<Line> lines = new ArrayList<>();
    CsvRecords records = new CsvRecords(text, firstLine, delimiter, trim, mostCells);
    List<Fault> faults = new ArrayList<>();
    boolean gap = false;
    while (lines.size() < MOST_LINES && records.next()) {
      String raw = text.slice(records.start(), records.end());
      String fault = records.fault();
      if (fault != null) {
        faults.add(new Fault(records.line(), fault, raw.indexOf(delimiter) >= 0));
      } else if (!records.isBlank()) {
        List<String> cells =
            Arrays.stream(records.cells(Math.min(records.count(), mostCells)))
                .map(cell -> cell == null ? "" : cell.toString())
                .toList();
        lines.add(
            new Line(records.line(), cells, records.filled(), gap, raw.contains(delimiter + " ")));
      }
      gap = records.isBlank();
    }
    return new CsvSample(delimiter, lines, faults);
  }

  boolean needsQuotes(String cell) {
    return cell.chars().anyMatch(c -> c == delimiter || c == '"' || Text.isLineEnd((char) c));
  }

  /** The lines after one of them. */
  List<Line> below(int index) {
    return lines.subList(index + 1, lines.size());
  }
}
