package dev.thaw.firehose.files;

import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.records.Column;
import dev.thaw.firehose.records.ColumnTypes;
import dev.thaw.firehose.records.RecordException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** CSV and TSV: a layout, a header, and then a row for each record. */
final class CsvParser implements RecordParser {
  /** Ends the state if the last record was taken without its line's end. */
  private static final String UNENDED = "u";

  private static final String FAULTY_HEADER = "The header is faulty. ";

  private final FileOptions options;
  private final FileFormat format;
  private @Nullable CsvLayout layout;
  private Column[] columns = {};
  private RowSchema schema = RowSchema.of(List.of(), Type.Simple.STRING);
  private boolean resumed;
  private boolean unended;

  CsvParser(FileOptions options, FileFormat format, String state) {
    this.options = options;
    this.format = format;
    this.resumed = !state.isEmpty();
    this.layout = resumed ? CsvLayout.parse(state) : null;
    this.unended = state.endsWith(UNENDED);
  }

  @Override
  public String state() {
    return layout == null || columns.length == 0 ? "" : layout.text() + (unended ? UNENDED : "");
  }

  @Override
  public boolean needsStart() {
    return resumed && columns.length == 0;
  }

  @Override
  public void describe(Map<String, String> facts) {
    if (layout != null) {
      layout.describe(facts);
    }
  }

  @Override
  public int parse(Text text, Run run) {
    CsvLayout known;
    try {
      known = layout != null ? layout : new LayoutSearch(options, format).find(text).orElse(null);
    } catch (RecordException e) {
      run.fail(e.reason(), 0);
      return 0;
    }
    if (known == null) {
      return text.isLast() ? withoutTable(text, run) : 0;
    }
    layout = known;
    boolean atStart = columns.length == 0;
    boolean trim = options.trim().orElse(known.padded());
    int mostCells = options.limits().columns();
    CsvRecords records =
        new CsvRecords(text, atStart ? known.line() : 0, known.delimiter(), trim, mostCells);
    if (atStart && (!start(known, records, text, run) || resumed)) {
      return 0;
    }
    if (unended && text.length > 0 && !Text.isLineEnd(text.chars[0])) {
      run.fail("The line has grown since it was read as the file's last.", 0);
    }
    while (!run.isFull() && records.next()) {
      if (!records.isBlank()) {
        add(records, run);
      }
    }
    int end = records.end();
    unended = end == 0 ? unended : !Text.isLineEnd(text.chars[end - 1]);
    return end;
  }

  private void add(CsvRecords record, Run run) {
    try {
      run.row(row(record), record.start(), record.end());
    } catch (RecordException e) {
      run.bad(e.reason(), record.start(), record.end());
    }
  }

  private Row row(CsvRecords record) {
    String fault = record.fault();
    if (fault != null) {
      throw new RecordException(fault);
    }
    if (record.filled() > columns.length) {
      throw new RecordException(
          "The row has %d cells, and the table %d columns."
              .formatted(record.filled(), columns.length));
    }
    @Nullable Object[] cells = record.cells(columns.length);
    if (record.count() == 1 && "```".equals(cells[0])) {
      throw new RecordException("The line is a Markdown code fence.");
    }
    for (int i = 0; i < cells.length; i++) {
      cells[i] = columns[i].read(cells[i]);
    }
    return new Row(schema, Op.INSERT, cells);
  }

  /** A file with no record that can be cut is blank, or has a fault to report. */
  private int withoutTable(Text text, Run run) {
    int header = options.header().orElse(0);
    char delimiter = options.delimiter().orElse(format == FileFormat.TSV ? '\t' : ',');
    CsvRecords records = new CsvRecords(text, Math.max(0, header - 1), delimiter, false, 1);
    if (header > text.lines() && text.lines() > 0) {
      run.fail(
          "The file ends before line %d, which %s names."
              .formatted(header, options.label(FileOptions.HEADER)),
          0);
    }
    while (records.next()) {
      if (records.fault() != null && records.line() == header - 1) {
        run.fail(FAULTY_HEADER + records.fault(), records.start());
        return 0;
      } else if (records.fault() != null) {
        add(records, run);
      }
    }
    return run.entries().isEmpty() ? 0 : records.end();
  }

  /** Makes the columns. False if that cannot be done, or not yet. */
  private boolean start(CsvLayout layout, CsvRecords records, Text text, Run run) {
    try {
      options.limits().checkColumns(layout.width());
      if (layout.hasHeader() && !records.next()) {
        return false;
      }
      if (layout.hasHeader()) {
        requireHeader(records, text);
      }
    } catch (RecordException e) {
      run.fail(e.reason(), text.start(layout.line()));
      return false;
    }
    List<String> names = names(records.cells(layout.width()));
    ColumnTypes types = new ColumnTypes(options.settings(), layout.decimalCommas());
    types.requireAmong(names, text.place(0).source());
    columns =
        names.stream().map(name -> types.column(name, Type.Simple.STRING)).toArray(Column[]::new);
    schema = new RowSchema(Arrays.stream(columns).map(Column::field).toList(), List.of());
    return true;
  }

  private void requireHeader(CsvRecords record, Text text) {
    if (text.slice(record.start(), record.end()).indexOf('\0') >= 0) {
      throw new RecordException(
          "The header has NUL characters. If this is text in UTF-16, set %s to UTF-16LE."
              .formatted(options.label(FileOptions.ENCODING)));
    } else if (record.fault() != null) {
      throw new RecordException(FAULTY_HEADER + record.fault());
    } else if (record.isBlank() && options.header().isPresent()) {
      throw new RecordException(
          "The line that %s names is blank.".formatted(options.label(FileOptions.HEADER)));
    }
  }

  /** A missing name is {@code column_N}. A repeated one gets the first suffix that is free. */
  private static List<String> names(@Nullable Object[] header) {
    List<String> written = new ArrayList<>();
    for (Object cell : header) {
      String name = cell == null ? "" : Column.strip(cell.toString());
      written.add(name.isEmpty() ? "column_" + (written.size() + 1) : name);
    }
    Set<String> taken = new HashSet<>(written);
    Map<String, Integer> uses = new HashMap<>();
    List<String> names = new ArrayList<>();
    for (String name : written) {
      int use = uses.merge(name, 1, Integer::sum);
      while (use > 1 && !taken.add(name + "_" + use)) {
        use = uses.merge(name, 1, Integer::sum);
      }
      names.add(use == 1 ? name : name + "_" + use);
    }
    return names;
  }
}
