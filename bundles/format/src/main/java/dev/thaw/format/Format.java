package dev.thaw.format;

import java.io.OutputStream;
import java.util.List;

/** The ways to write a stream of rows. */
public enum Format {
  /** One JSON object for each row, with its operation and commit. */
  JSONL,
  /** One of Debezium's envelopes on each line. */
  DEBEZIUM,
  CSV,
  /** Aligned columns, for people. */
  TABLE;

  public BatchWriter writer(OutputStream out) {
    return writer(out, false, List.of());
  }

  /**
   * A writer that may carry on where another stopped.
   *
   * @param rawCells whether CSV cells that a spreadsheet would run as formulas are left as they are
   * @param header the last {@link BatchWriter#header} of what {@code out} already holds
   */
  public BatchWriter writer(OutputStream out, boolean rawCells, List<String> header) {
    return switch (this) {
      case JSONL -> new JsonLines(out);
      case DEBEZIUM -> new DebeziumLines(out);
      case CSV -> new CsvLines(out, rawCells, header);
      case TABLE -> new ChangeTable(out);
    };
  }
}
