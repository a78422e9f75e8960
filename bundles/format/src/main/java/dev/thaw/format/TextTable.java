package dev.thaw.format;

import java.io.Flushable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Plain values in aligned columns, safe to show on a terminal; for one thread. Lines are held back
 * to find the widths, until a flush or until there are many. Nothing is cut short.
 */
public final class TextTable implements Flushable {
  private static final int MOST_HELD_CHARS = 1 << 20;

  /** A longer cell pushes its own line out of step, rather than widening all the others. */
  private static final int WIDEST_COLUMN = 120;

  private static final String GAP = "  ";

  private record Line(List<String> cells, boolean aligned) {}

  private static final class Column {
    int width;
    boolean numeric;
  }

  private final OutputStream out;
  private final JsonBuffer buffer = new JsonBuffer();
  private final List<Line> held = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private long heldChars;

  public TextTable(OutputStream out) {
    this.out = out;
  }

  /** Starts a table. Any table before it is ended with a blank line. */
  public void header(List<String> names) throws IOException {
    if (!columns.isEmpty()) {
      note("");
      release();
      columns.clear();
    }
    row(names);
  }

  /** Adds a row. Null is shown as {@code NULL}, and a column of numbers is aligned right. */
  public void row(List<? extends @Nullable Object> values) throws IOException {
    List<String> cells = new ArrayList<>(values.size());
    for (Object value : values) {
      String cell = value == null ? "NULL" : Terminal.printable(buffer.plain(value));
      if (cells.size() == columns.size()) {
        columns.add(new Column());
      }
      Column column = columns.get(cells.size());
      column.width = Math.max(column.width, Math.min(Terminal.width(cell), WIDEST_COLUMN));
      column.numeric |= value instanceof Number;
      heldChars += cell.length() + GAP.length();
      cells.add(cell);
    }
    held.add(new Line(cells, true));
    if (heldChars > MOST_HELD_CHARS) {
      release();
    }
  }

  /** Adds a line that stands outside the columns. */
  public void note(String text) {
    held.add(new Line(List.of(Terminal.printable(text)), false));
  }

  @Override
  public void flush() throws IOException {
    release();
    buffer.drain(out);
    out.flush();
  }

  private void release() throws IOException {
    for (Line line : held) {
      buffer.put(line.aligned() ? align(line.cells()) : line.cells().getFirst());
      buffer.endLine(out);
    }
    held.clear();
    heldChars = 0;
  }

  private String align(List<String> cells) {
    StringBuilder line = new StringBuilder();
    int owed = 0;
    for (int i = 0; i < cells.size(); i++) {
      Column column = columns.get(i);
      String cell = cells.get(i);
      int padding = Math.max(0, column.width - Terminal.width(cell));
      line.repeat(' ', column.numeric ? owed + padding : owed).append(cell);
      owed = GAP.length() + (column.numeric ? 0 : padding);
    }
    return line.toString().stripTrailing();
  }
}
