package dev.thaw.firehose.files;

import dev.thaw.firehose.files.CsvSample.Line;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds what the settings leave open about a CSV file, by trying each delimiter on its start. */
final class LayoutSearch {
  private static final int ENOUGH_LINES = 20;
  private static final Pattern EXCEL_HINT =
      Pattern.compile("(?i)\"?sep=([^\"\\r\\n])\"?[,;\\t ]*(\\R|\\z)");
  private static final Pattern DECIMAL_COMMA = Pattern.compile(" *-?[\\d.]+,\\d\\d? *");

  /** One way to read the file: its lines from the table's first on. */
  private record Reading(char delimiter, List<Line> table, boolean hasHeader) {
    /** The lines that have as many cells as the first. A delimiter that cuts nothing scores 0. */
    long score() {
      Line first = table.getFirst();
      return first.cells().size() < 2
          ? 0
          : table.stream().mapToInt(line -> agreement(line, first)).sum();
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
      return table.getFirst().named();
    }
  }

  private final FileOptions options;
  private final String delimiters;

  LayoutSearch(FileOptions options, FileFormat format) {
    this.options = options;
    this.delimiters = format == FileFormat.TSV ? "\t,;|" : ",;\t|";
  }

  /** The layout; empty if the text has no records, or too few to tell while more may come. */
  Optional<CsvLayout> find(Text text) {
    Matcher hint = EXCEL_HINT.matcher(text.view());
    boolean hinted = hint.lookingAt();
    int firstLine = Math.max(hinted ? 1 : 0, options.header().orElse(0) - 1);
    String candidates =
        options.delimiter().map(String::valueOf).orElse(hinted ? hint.group(1) : delimiters);
    Reading best = null;
    for (int i = 0; i < candidates.length(); i++) {
      Reading reading = read(text, firstLine, candidates.charAt(i));
      if (reading != null && (best == null || (reading.beats(best) && !isTabFile(best, reading)))) {
        best = reading;
      }
    }
    return best != null && isSure(best, text) ? Optional.of(layout(best, text)) : Optional.empty();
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
      return new Reading(
          delimiter, sample.lines(), options.header().get() != FileOptions.NO_HEADER);
    }
    HeaderSearch search = new HeaderSearch(sample);
    int start = search.start();
    return new Reading(
        delimiter, sample.lines().subList(start, sample.lines().size()), !search.isData(start));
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

  private CsvLayout layout(Reading reading, Text text) {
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
                .flatMap(line -> line.cells().stream())
                .anyMatch(DECIMAL_COMMA.asMatchPredicate());
    boolean padded =
        width > 1 && isPadded(sample(text, first.number(), reading.delimiter(), false));
    return new CsvLayout(
        reading.delimiter(),
        first.number(),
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
