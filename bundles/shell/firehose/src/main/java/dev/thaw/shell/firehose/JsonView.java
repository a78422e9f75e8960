package dev.thaw.shell.firehose;

import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowWithRaw;
import dev.thaw.format.Json;
import dev.thaw.format.Terminal;
import dev.thaw.shell.Console;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.LinkedHashMap;
import java.util.Map;

/** A line of JSON for each record, and nothing else on standard output. */
final class JsonView implements View {
  private final OutputStream out;
  private final PrintStream err;

  JsonView(Console console) {
    this.out = new BufferedOutputStream(console.out(), 1 << 16);
    this.err = console.err();
  }

  @Override
  public void add(RowWithRaw record) throws IOException {
    Map<String, Object> line = new LinkedHashMap<>();
    switch (record.entry()) {
      case Row row -> {
        if (row.op() != Op.INSERT) {
          line.put("op", row.op().label());
        }
        line.put("row", row);
      }
      case BadRecord bad -> {
        line.put("error", true);
        line.put("line", bad.place().number());
        line.put("source", bad.place().source());
        line.put("message", bad.message());
      }
    }
    line.put("raw", record.raw());
    out.write(Json.utf8(line));
    out.write('\n');
  }

  @Override
  public void flush() throws IOException {
    out.flush();
  }

  @Override
  public void finish(String summary, String detected) {
    err.println(Terminal.printable(detected.isEmpty() ? summary : summary + " Found " + detected));
  }
}
