package dev.thaw.shell.firehose;

import dev.thaw.base.Settings;
import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowWithRaw;
import dev.thaw.firehose.records.TypeSuggestions;
import dev.thaw.format.TextTable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Rows in columns, bad records where they stand, and then what was learnt about the source. */
final class TableView implements View {
  private static final int PAGE_ENTRIES = 1000;
  private static final int PAGE_CHARS = 4 << 20;
  private static final int LONGEST_RAW = 300;

  private final TextTable table;
  private final TypeSuggestions suggestions;
  private final String typesGiven;
  private final List<Entry> page = new ArrayList<>();
  private Set<String> columns = Set.of();
  private boolean showsOps;
  private long pageChars;

  TableView(OutputStream out, Settings settings) {
    this.table = new TextTable(out);
    this.suggestions = new TypeSuggestions(settings);
    this.typesGiven = settings.text("types").map(types -> types + ",").orElse("");
  }

  @Override
  public void add(RowWithRaw record) throws IOException {
    page.add(record.entry());
    pageChars += record.raw().length();
    if (page.size() == PAGE_ENTRIES || pageChars > PAGE_CHARS) {
      flush();
    }
  }

  @Override
  public void flush() throws IOException {
    headPage();
    for (Entry entry : page) {
      switch (entry) {
        case Row row -> show(row);
        case BadRecord bad -> {
          String raw = bad.raw();
          table.note("! " + bad.place() + ": " + bad.message());
          table.note(
              "!   " + (raw.length() > LONGEST_RAW ? raw.substring(0, LONGEST_RAW) + "..." : raw));
        }
      }
    }
    page.clear();
    pageChars = 0;
    table.flush();
  }

  @Override
  public void finish(String summary, String detected) throws IOException {
    table.note("");
    table.note(summary);
    if (!detected.isEmpty()) {
      table.note("Found " + detected);
    }
    if (!suggestions.setting().isEmpty()) {
      table.note("Suggested: --types " + shellWord(typesGiven + suggestions.setting()));
    }
    table.flush();
  }

  /** Rows of JSON need not agree on their fields, so a page has those of all its rows. */
  private void headPage() throws IOException {
    Set<String> names = new LinkedHashSet<>();
    boolean ops = showsOps;
    for (Entry entry : page) {
      if (entry instanceof Row row) {
        names.addAll(row.schema().names());
        ops |= row.op() != Op.INSERT;
      }
    }
    if (!columns.containsAll(names) || ops != showsOps) {
      columns = names;
      showsOps = ops;
      List<String> header = new ArrayList<>(ops ? List.of("op") : List.of());
      header.addAll(names);
      table.header(header);
    }
  }

  private void show(Row row) throws IOException {
    suggestions.add(row);
    List<@Nullable Object> cells = new ArrayList<>();
    if (showsOps) {
      cells.add(row.op().label());
    }
    Map<String, @Nullable Object> values = row.toMap();
    columns.forEach(name -> cells.add(values.getOrDefault(name, "")));
    table.row(cells);
  }

  /** The suggestion is pasted into a shell, and the names in it come from the file. */
  private static String shellWord(String text) {
    return text.matches("[\\w=,.-]*") ? text : "'" + text.replace("'", "'\\''") + "'";
  }
}
