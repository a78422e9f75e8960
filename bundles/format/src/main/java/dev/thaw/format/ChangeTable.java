package dev.thaw.format;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Row;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Rows in aligned columns, with a line to announce each commit. */
final class ChangeTable implements BatchWriter {
  private static final List<String> OWN = List.of("op");

  private final TextTable table;
  private List<String> header = List.of();
  private String announced = "";

  ChangeTable(OutputStream out) {
    table = new TextTable(out);
  }

  @Override
  public void write(Batch batch) throws IOException {
    if (batch.entries().isEmpty()) {
      return;
    }
    Columns columns = Columns.of(batch, OWN, header);
    if (!columns.header().equals(header)) {
      header = columns.header();
      table.header(header);
    }
    Commit commit = batch.commit();
    if (commit != null && (commit.offset() == 0 || !commit.id().equals(announced))) {
      announced = commit.id();
      table.note("-- snapshot " + commit.id() + " at " + Json.plain(commit.time()));
    }
    for (Entry entry : batch.entries()) {
      Row row = Rows.require(entry);
      List<@Nullable Object> cells = new ArrayList<>(header.size());
      cells.add(row.op().label());
      for (int i = 0; i < columns.fieldCount(); i++) {
        cells.add(columns.value(row, i));
      }
      table.row(cells);
    }
  }

  @Override
  public void flush() throws IOException {
    table.flush();
  }
}
