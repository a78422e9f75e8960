package dev.thaw.shell.changelog;

import dev.thaw.firehose.Firehose;
import dev.thaw.format.Format;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how and where rows are written, as a mixin. */
final class OutputOptions {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "jsonl, debezium, csv or table. Default: table on a terminal, csv for a .csv file,"
              + " else jsonl.")
  @Nullable Format format;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description = "Write to a file, which is replaced only on success.")
  @Nullable Path file;

  @Option(
      names = "--raw-cells",
      description = "In CSV, leave text that a spreadsheet would run as a formula as it is.")
  boolean rawCells;

  /** Writes a stream to its end, and throws if it does not get there. */
  void write(Firehose firehose, Console console) throws IOException {
    if (file == null || file.toString().equals("-")) {
      Format usual = console.outIsTerminal() ? Format.TABLE : Format.JSONL;
      copy(firehose, console.out(), usual, new Progress(console, console.outIsTerminal()));
      return;
    }
    boolean csv = file.toString().toLowerCase(Locale.ROOT).endsWith(".csv");
    try (ReplacedFile target = ReplacedFile.open(console.directory().resolve(file))) {
      copy(firehose, target.out(), csv ? Format.CSV : Format.JSONL, new Progress(console, false));
      target.commit();
    }
  }

  private void copy(Firehose firehose, OutputStream out, Format usual, Progress progress)
      throws IOException {
    Format chosen = format == null ? usual : format;
    Pump.run(firehose, chosen.writer(out, rawCells, List.of()), progress);
  }
}
