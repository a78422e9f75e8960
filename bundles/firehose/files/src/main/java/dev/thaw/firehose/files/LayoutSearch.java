package dev.thaw.firehose.files;

import dev.thaw.firehose.files.CsvSample.Fault;
import dev.thaw.firehose.files.CsvSample.Line;
import dev.thaw.firehose.records.RecordException;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds what the settings leave open about a CSV file, by trying each delimiter on its start. */
final class LayoutSearch {
  private static final int ENOUGH_LINES = 20;
  private static final Pattern EXCEL_HINT =
      Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t ]*(\\R|\\z)");
  private static final Pattern DECIMAL_COMMA = Pattern.compile(" *-?[\\d.]+,\\d\\d? *");

  /** One way to read the file: as a table from one of a sample's lines on. */
  private record Reading(CsvSample sample, int start, boolean hasHeader) {
    char delimiter() {
      return sample.delimiter();
    }

    List<Line> table() {
      return sample.lines().subList(start, sample.lines().size());
    }

    /**
     * Lines with as many cells as the first count for it, and those passed over against it. Only a
     * delimiter that cuts nothing scores 0.
     */
    long score() {
      Line first = table().getFirst();
      return first.cells().size() < 2
          ? 0
          : Math.max(
              1, 2 * table().stream().mapToInt(line -> agreement(line, first)).sum() - start);
    }

    private static int agreement(Line line, Line first) {
      int width = first.cells().size();
      return line.cells().size() == width
          ? 2
          : line.cells().size() > 1 && line.filled() <= width ? 1 : 0;
    }

    boolean beats(Reading other) {
      int byScore = Long.compare(score(), other.score());
      return byScore > 0 || (byScore == 0 && score() > 0 && names() > other.names());
    }

    private long names() {
      return table().getFirst().named();
    }
  }

  private final FileOptions options;
  private final String delimiters;

  LayoutSearch(FileOptions options, FileFormat format) {
    this.options = options;
    this.delimiters = format == FileFormat.TSV ? "\t,;|" : ",;\t|";
  }

  /**
   * The layout; empty if the text has no records, or too few to tell while more may come.
   *
   * @throws RecordException if the header cannot be told
   */
  Optional<CsvLayout> find(Text text) {
    Matcher hint = EXCEL_HINT.matcher(text.view());
    boolean hinted = hint.lookingAt();
    int firstLine = Math.max(hinted ? 1 : 0, options.header().orElse(0) - 1);
    String candidates =
        options.delimiter().map(String::valueOf).orElse(hinted ? hint.group(1) : delimiters);
    Reading best = null;
    for (int i = 0; i < candidates.length(); i++) {
      Reading reading = read(text, firstLine, candidates.charAt(i));
      if (reading == null || (i > 0 && reading.score() == 0)) {
        continue; // A delimiter that cuts nothing would only hide the faults of the usual one.
      }
      if (best == null || (reading.beats(best) && !isTabFile(best, reading))) {
        best = reading;
      }
    }
    if (best == null || !isSure(best, text)) {
      return Optional.empty();
    }
    if (options.header().isEmpty()) {
      requireNoFaultAbove(best);
      requireNoRival(best, candidates.length() == 1);
    }
    int line = options.header().isPresent() ? firstLine : best.table().getFirst().number();
    int passed = countFilled(text, hinted ? 1 : 0, line, best.delimiter());
    return Optional.of(layout(best, text, line, passed));
  }

  /** A faulty record above the table may be its header or first row, unless it is a lone title. */
  private void requireNoFaultAbove(Reading reading) {
    Line first = reading.table().getFirst();
    for (Fault fault : reading.sample().faults()) {
      if (fault.line() < first.number() && (fault.hasDelimiter() || first.cells().size() < 2)) {
        throw new RecordException(
            "Cannot find the header, as line %d is faulty. %s Mend it, or set %s to the header's line or to none."
                .formatted(fault.line() + 1, fault.reason(), options.label(FileOptions.HEADER)));
      }
    }
  }

  /** A delimiter that is given rules out a single column under a line above the table. */
  private void requireNoRival(Reading reading, boolean delimiterGiven) {
    OptionalInt rival = new HeaderSearch(reading.sample()).rival(reading.start());
    if (rival.isPresent() && !(delimiterGiven && rival.getAsInt() < reading.start())) {
      int one = reading.table().getFirst().number() + 1;
      int other = reading.sample().lines().get(rival.getAsInt()).number() + 1;
      throw new RecordException(
          "Cannot tell whether the header is line %d or line %d. Set %s to its line."
              .formatted(
                  Math.min(one, other), Math.max(one, other), options.label(FileOptions.HEADER)));
    }
  }

  /** The number of lines in a range that have more than delimiters and spaces. */
  private static int countFilled(Text text, int from, int to, char delimiter) {
    return (int)
        IntStream.range(from, to)
            .mapToObj(line -> text.slice(text.start(line), text.start(line + 1)))
            .filter(line -> !line.replace(delimiter, ' ').isBlank())
            .count();
  }

  /** A .tsv file whose header has tabs, or no other delimiter either, is not cut at its commas. */
  private boolean isTabFile(Reading best, Reading other) {
    return delimiters.charAt(0) == '\t'
        && best.delimiter() == '\t'
        && (best.score() > 0
            || other.table().getFirst().number() > best.table().getFirst().number());
  }

  private @Nullable Reading read(Text text, int firstLine, char delimiter) {
    CsvSample sample = sample(text, firstLine, delimiter, delimiter != ' ' && delimiter != '\t');
    if (sample.lines().isEmpty()) {
      return null;
    }
    if (options.header().isPresent()) {
      return new Reading(sample, 0, options.header().get() != FileOptions.NO_HEADER);
    }
    HeaderSearch search = new HeaderSearch(sample);
    int start = search.start();
    return new Reading(sample, start, !search.isData(start));
  }

  private CsvSample sample(Text text, int firstLine, char delimiter, boolean trim) {
    return CsvSample.take(text, firstLine, delimiter, trim, options.limits().columns() + 1);
  }

  private boolean isSure(Reading reading, Text text) {
    int lines = reading.table().size();
    boolean mayOutgrowWindow = text.length > options.limits().recordSize() / 4;
    return mayOutgrowWindow
        || options.header().isPresent()
        || switch (text.next) {
          case END, FAILURE -> true;
          case IDLE -> lines > 1;
          case MORE -> lines >= ENOUGH_LINES || (lines > 1 && reading.score() > 0);
        };
  }

  private CsvLayout layout(Reading reading, Text text, int line, int passed) {
    List<Line> table = reading.table();
    Line first = table.getFirst();
    int widest = table.stream().mapToInt(Line::filled).max().orElseThrow();
    int width =
        reading.hasHeader()
            ? Math.max(first.filled(), Math.min(widest, first.cells().size()))
            : Math.max(widest, first.cells().size());
    boolean decimalCommas =
        reading.delimiter() == ';'
            || table.stream()
                .flatMap(row -> row.cells().stream())
                .anyMatch(DECIMAL_COMMA.asMatchPredicate());
    boolean padded =
        width > 1 && isPadded(sample(text, first.number(), reading.delimiter(), false));
    return new CsvLayout(
        reading.delimiter(),
        line,
        passed,
        reading.hasHeader(),
        Math.max(1, width),
        padded,
        decimalCommas);
  }

  /** The cells of a line with a quote after a space are cut in the wrong places here. */
  private static boolean isPadded(CsvSample untrimmed) {
    List<String> cells =
        untrimmed.lines().stream()
            .filter(line -> line.cells().stream().noneMatch(cell -> cell.startsWith(" \"")))
            .flatMap(line -> line.cells().stream().skip(1))
            .filter(cell -> !cell.isEmpty() && !untrimmed.needsQuotes(cell))
            .toList();
    return cells.stream().allMatch(cell -> cell.startsWith(" "))
        && untrimmed.lines().stream()
            .limit(1)
            .flatMap(line -> line.cells().stream().skip(1))
            .anyMatch(cell -> cell.startsWith(" "));
  }
}
