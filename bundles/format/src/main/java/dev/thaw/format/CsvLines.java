package dev.thaw.format;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** CSV with a header, repeated when the columns change. Null is empty; empty text is quoted. */
final class CsvLines implements BatchWriter {
  private static final List<String> OF_TABLE =
      List.of("op", "snapshot_id", "offset", "committed_at");
  private static final List<String> OF_OTHERS = List.of("op");

  /** What starts a formula, the full-width forms included. */
  private static final String FORMULA_SIGNS = "=+-@＝＋－＠";

  private static final Pattern NUMBER =
      Pattern.compile("[-+](\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?");

  private final CsvWriter csv;
  private final boolean rawCells;
  private final JsonBuffer scratch = new JsonBuffer();
  private List<String> header;

  CsvLines(OutputStream out, boolean rawCells, List<String> header) {
    this.csv =
        CsvWriter.builder()
            .lineDelimiter(LineDelimiter.LF)
            .quoteStrategy(QuoteStrategies.EMPTY)
            .bufferSize(1 << 16)
            .build(out);
    this.rawCells = rawCells;
    this.header = header;
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (batch.schema().fields().isEmpty() && batch.entries().isEmpty()) {
      return;
    }
    Columns columns = Columns.of(batch, batch.commit() == null ? OF_OTHERS : OF_TABLE, header);
    try {
      if (!columns.header().equals(header)) {
        header = columns.header();
        csv.writeRecord(header.stream().map(this::defused).toList());
      }
      writeRows(batch, columns);
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  private void writeRows(Batch batch, Columns columns) {
    Commit commit = batch.commit();
    String time = commit == null ? "" : scratch.plain(commit.time());
    long offset = commit == null ? 0 : commit.offset();
    for (Entry entry : batch.entries()) {
      Row row = Rows.require(entry);
      CsvWriter.CsvWriterRecord line = csv.writeRecord().writeField(row.op().label());
      if (commit != null) {
        line.writeField(commit.id()).writeField(Long.toString(offset++)).writeField(time);
      }
      for (int i = 0; i < columns.fieldCount(); i++) {
        line.writeField(cell(columns.value(row, i)));
      }
      line.endRecord();
    }
  }

  private @Nullable String cell(@Nullable Object value) {
    if (value == null) {
      return null;
    }
    String text = scratch.plain(value);
    return value instanceof Number number && Double.isFinite(number.floatValue())
        ? text
        : defused(text);
  }

  /** A leading apostrophe makes a spreadsheet show a cell as text. */
  private String defused(String text) {
    return !rawCells && isFormula(text) ? "'".concat(text) : text;
  }

  private static boolean isFormula(String text) {
    String cell = text.stripLeading();
    return !cell.isEmpty()
        && FORMULA_SIGNS.indexOf(cell.charAt(0)) >= 0
        && !NUMBER.matcher(cell).matches();
  }

  @Override
  public List<String> header() {
    return header;
  }

  @Override
  public void flush() throws IOException {
    csv.flush();
  }
}
