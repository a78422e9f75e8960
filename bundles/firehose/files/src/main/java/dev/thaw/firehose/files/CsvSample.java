package dev.thaw.firehose.files;

import dev.thaw.firehose.records.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The first records of a CSV file as one delimiter cuts them, less blank and faulty ones. */
record CsvSample(char delimiter, List<Line> lines) {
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

  /**
   * One record.
   *
   * @param filled the number of cells up to the last that is not empty
   * @param afterGap whether a blank row comes before it
   */
  record Line(int number, List<String> cells, int filled, boolean afterGap) {
    Kind kind(int column) {
      return column < cells.size() ? Kind.of(cells.get(column)) : Kind.EMPTY;
    }

    IntStream columns() {
      return IntStream.range(0, Math.min(filled, cells.size()));
    }

    long named() {
      return columns().filter(column -> !cells.get(column).isBlank()).count();
    }
  }

  static CsvSample take(Text text, int firstLine, char delimiter, boolean trim, int mostCells) {
    List<Line> lines = new ArrayList<>();
    CsvRecords records = new CsvRecords(text, firstLine, delimiter, trim, mostCells);
    boolean gap = false;
    while (lines.size() < MOST_LINES && records.next()) {
      if (records.fault() == null && !records.isBlank()) {
        List<String> cells =
            Arrays.stream(records.cells(Math.min(records.count(), mostCells)))
                .map(cell -> cell == null ? "" : cell.toString())
                .toList();
        lines.add(new Line(records.line(), cells, records.filled(), gap));
      }
      gap = records.isBlank();
    }
    return new CsvSample(delimiter, lines);
  }

  boolean needsQuotes(String cell) {
    return cell.chars().anyMatch(c -> c == delimiter || c == '"' || Text.isLineEnd((char) c));
  }

  /** The lines after one of them. */
  List<Line> below(int index) {
    return lines.subList(index + 1, lines.size());
  }
}
