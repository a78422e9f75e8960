package dev.thaw.format;

import dev.thaw.firehose.Batch;
import java.io.IOException;
import java.io.OutputStream;

/** One envelope on each line, with no schema. */
final class DebeziumLines implements BatchWriter {
  private final OutputStream out;
  private final JsonBuffer json = new JsonBuffer();

  DebeziumLines(OutputStream out) {
    this.out = out;
  }

  @Override
  public void write(Batch batch) throws IOException {
    Envelope envelope = new Envelope(batch.commit());
    for (Change change : Change.of(batch)) {
      envelope.write(json, change.before(), change.after(), change.index());
      json.endLine(out);
    }
  }

  @Override
  public void flush() throws IOException {
    json.drain(out);
    out.flush();
  }
}
