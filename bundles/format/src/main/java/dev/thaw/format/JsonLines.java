package dev.thaw.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import java.io.IOException;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** One object for each row. All of a line but its offset and its row is encoded once per batch. */
final class JsonLines implements BatchWriter {
  private static final Op[] OPS = Op.values();
  private static final byte[] ROW = ",\"row\":".getBytes(UTF_8);

  private final OutputStream out;
  private final JsonBuffer json = new JsonBuffer();

  JsonLines(OutputStream out) {
    this.out = out;
  }

  @Override
  @SuppressWarnings("EnumOrdinal")
  public void write(Batch batch) throws IOException {
    Commit commit = batch.commit();
    byte[][] beforeOffset = new byte[OPS.length][];
    for (Op op : OPS) {
      beforeOffset[op.ordinal()] = beforeOffset(op, commit);
    }
    byte[] afterOffset = commit == null ? ROW : afterOffset(commit);
    long offset = commit == null ? 0 : commit.offset();
    for (Entry entry : batch.entries()) {
      Row row = Rows.require(entry);
      json.put(beforeOffset[row.op().ordinal()]);
      if (commit != null) {
        Numbers.whole(json, offset++);
      }
      json.put(afterOffset);
      json.row(row);
      json.put('}');
      json.endLine(out);
    }
  }

  private static byte[] beforeOffset(Op op, @Nullable Commit commit) {
    JsonBuffer part = new JsonBuffer();
    part.put("{\"op\":");
    part.value(op.label());
    if (commit != null) {
      part.put(",\"snapshot_id\":");
      part.value(commit.id());
      part.put(",\"offset\":");
    }
    return part.takeBytes();
  }

  private static byte[] afterOffset(Commit commit) {
    JsonBuffer part = new JsonBuffer();
    part.put(",\"committed_at\":");
    part.value(commit.time());
    part.put(ROW);
    return part.takeBytes();
  }

  @Override
  public void flush() throws IOException {
    json.drain(out);
    out.flush();
  }
}
