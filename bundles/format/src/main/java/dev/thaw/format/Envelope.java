package dev.thaw.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.Commit;
import org.jspecify.annotations.Nullable;

/** Debezium's envelope for the changes of one batch. {@link ConnectSchema} describes it. */
final class Envelope {
  private static final byte[] BEFORE = "{\"before\":".getBytes(UTF_8);
  private static final byte[] AFTER = ",\"after\":".getBytes(UTF_8);
  private static final byte[] OP = "},\"op\":\"".getBytes(UTF_8);

  private final @Nullable Commit commit;
  private final byte[] source;
  private final byte[] end;

  /** A table's events carry their commit's time, so that a replay gives the same bytes. */
  Envelope(@Nullable Commit commit) {
    this.commit = commit;
    long millis = commit == null ? System.currentTimeMillis() : commit.time().toEpochMilli();
    JsonBuffer part = new JsonBuffer();
    part.put(",\"source\":{\"connector\":\"thaw\",\"ts_ms\":");
    part.value(millis);
    if (commit != null) {
      part.put(",\"snapshot\":");
      part.value(Boolean.toString(commit.firstLoad()));
      part.put(",\"table\":");
      part.value(commit.table());
      part.put(",\"snapshot_id\":");
      part.value(commit.id());
      part.put(",\"offset\":");
    }
    source = part.takeBytes();
    part.put("\",\"ts_ms\":");
    part.value(millis).put('}');
    end = part.takeBytes();
  }

  void write(JsonBuffer json, @Nullable Object before, @Nullable Object after, int index) {
    json.put(BEFORE);
    json.value(before);
    json.put(AFTER);
    json.value(after);
    json.put(source);
    if (commit != null) {
      Numbers.whole(json, commit.offset() + index);
    }
    json.put(OP);
    json.put(before == null ? creation() : after == null ? 'd' : 'u');
    json.put(end);
  }

  private char creation() {
    return commit != null && commit.firstLoad() ? 'r' : 'c';
  }
}
