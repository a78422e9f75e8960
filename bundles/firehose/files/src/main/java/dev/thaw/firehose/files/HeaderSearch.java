package dev.thaw.firehose.files;

import dev.thaw.firehose.files.CsvSample.Kind;
import dev.thaw.firehose.files.CsvSample.Line;
import java.util.List;
import java.util.OptionalInt;

/**
 * Finds where the table starts in a sample, below any titles, and whether it has a header. A line
 * is passed over only on evidence, because a wrong guess would drop a row.
 */
final class HeaderSearch {
  private static final int MOST_TITLES = 50;
  private static final int MOST_DETAILS = 10;
  private static final int MOST_BARE_TITLES = 3;

  private final CsvSample sample;
  private final List<Line> lines;

  HeaderSearch(CsvSample sample) {
    this.sample = sample;
    this.lines = sample.lines();
  }

  /** The index of the table's first line. */
  int start() {
    int start = belowTitles();
    return isOneColumn(start) ? 0 : start;
  }

  /** The index of another line that is as likely to be the header as the table's first. */
  OptionalInt rival(int start) {
    if (isShortHeader(start) && namesValues(start + 1)) {
      return OptionalInt.of(start + 1);
    }
    if (!mayBeOneColumn(start)) {
      return OptionalInt.empty();
    }
    int width = lines.get(start).cells().size();
    boolean regular =
        width > 2 && sample.below(start).stream().allMatch(row -> row.cells().size() == width);
    // A list in a cell is seldom written with bare commas or tabs.
    boolean usual = ",\t".indexOf(sample.delimiter()) >= 0 && start <= MOST_BARE_TITLES;
    return regular || usual ? OptionalInt.empty() : OptionalInt.of(0);
  }

  private int belowTitles() {
    int firstWide = -1;
    for (int i = 0; i < Math.min(lines.size(), MOST_TITLES); i++) {
      if (lines.get(i).filled() < 2) {
        continue;
      }
      if (firstWide < 0 && (i == 0 || leadsTable(i) || lines.get(i).afterGap())) {
        firstWide = i;
      }
      if (!isTitle(i) && (i == firstWide || leadsTable(i))) {
        return afterDetails(i);
      }
    }
    return Math.max(0, firstWide);
  }

  /** Whether a line has the same kinds of cell as the next, with numbers or dates among them. */
  boolean isData(int index) {
    Line line = lines.get(index);
    if (sample.below(index).isEmpty()) {
      return line.columns().allMatch(column -> line.kind(column).isValue());
    }
    Line next = lines.get(index + 1);
    boolean unnamedIndex = line.kind(0) == Kind.EMPTY && next.kind(0) != Kind.EMPTY;
    return !unnamedIndex
        && line.columns().anyMatch(c -> line.kind(c).isValue() && line.kind(c) == next.kind(c))
        && line.columns()
            .noneMatch(c -> next.kind(c).isValue() && differs(line.kind(c), next.kind(c)));
  }

  private static boolean differs(Kind upper, Kind value) {
    return upper == Kind.WORDS || (upper.isValue() && upper != value);
  }

  /** Whether all above a line are single cells, which no gap or value shows to be titles. */
  private boolean mayBeOneColumn(int index) {
    Line line = lines.get(index);
    return index > 0
        && lines.subList(0, index).stream().allMatch(above -> above.cells().size() == 1)
        && !line.afterGap()
        && !namesValues(index)
        && sample.below(index).stream().noneMatch(Line::hasValues);
  }

  /** Whether single cells outnumber the lines from one on, or are common among them too. */
  private boolean isOneColumn(int index) {
    if (!mayBeOneColumn(index)) {
      return false;
    }
    // The last line may be a footer.
    long within =
        lines.subList(index, lines.size() - 1).stream()
            .filter(row -> row.cells().size() == 1)
            .count();
    return 2 * index > lines.size() || (within > 0 && 3 * (index + within) >= lines.size());
  }

  /** Whether the first line of several cells is names, right above rows with one cell more. */
  private boolean isShortHeader(int index) {
    Line line = lines.get(index);
    List<Line> below = sample.below(index);
    int width = line.cells().size();
    return width > 1
        && line.named() == width
        && !line.hasValues()
        && !line.isLabelled()
        && lines.subList(0, index).stream().allMatch(above -> above.filled() < 2)
        && 2 * below.stream().filter(row -> row.filled() == width + 1).count() > below.size()
        && !below.getFirst().afterGap()
        && (!line.spaced() || below.getFirst().spaced());
  }

  /** Whether a line could be a header: it is no data, and most lines below fill its columns. */
  private boolean leadsTable(int index) {
    List<Line> below = sample.below(index);
    long wide = below.stream().filter(line -> line.cells().size() > 1).count();
    return 2 * wide > below.size() && !isData(index);
  }

  /** Whether most lines below are wider than a line, or it only names groups of columns. */
  private boolean isTitle(int index) {
    Line line = lines.get(index);
    List<Line> below = sample.below(index);
    if (below.isEmpty() || isShortHeader(index)) {
      return false;
    }
    Line next = below.getFirst();
    boolean nextIsHeader = next.afterGap() || namesValues(index + 1);
    // One empty cell at the end is more likely a column with no name.
    int width =
        line.cells().size() == line.filled() + 1 && !nextIsHeader
            ? line.filled() + 1
            : line.filled();
    boolean narrow = 2 * below.stream().filter(row -> row.filled() > width).count() > below.size();
    boolean sparse = line.named() < next.named() && line.named() < line.filled();
    return narrow || (sparse && namesValues(index + 1));
  }

  /** Passes a few lines such as "Exported by:,me" that a gap sets apart from the table. */
  private int afterDetails(int first) {
    for (int i = first + 1; i < Math.min(lines.size(), first + MOST_DETAILS); i++) {
      if (lines.get(i).afterGap()) {
        List<Line> block = lines.subList(first, i);
        int width = lines.get(i).filled();
        boolean details =
            block.stream().allMatch(line -> line.isLabelled() || line.filled() < width);
        return details && !namesValues(first, i) && namesValues(i) ? i : first;
      }
    }
    return first;
  }

  private boolean namesValues(int index) {
    return namesValues(index, lines.size());
  }

  /** Whether a line has no values, and has words above a column that has only values. */
  private boolean namesValues(int index, int end) {
    Line line = lines.get(index);
    List<Line> below = lines.subList(index + 1, end);
    return !below.isEmpty()
        && !line.hasValues()
        && line.columns()
            .filter(column -> line.kind(column) == Kind.WORDS)
            .anyMatch(column -> below.stream().allMatch(row -> isValueOrYear(row.kind(column))));
  }

  private static boolean isValueOrYear(Kind kind) {
    return kind.isValue() || kind == Kind.YEAR;
  }
}
