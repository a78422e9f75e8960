package dev.thaw.firehose;

import java.io.Closeable;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * A stream of rows. One thread reads it, by row or by batch in any mix; any thread may close it. A
 * failure of the source is thrown after the rows before it, and never looks like an end.
 */
@ConsumerType
public interface Firehose extends Closeable {
  /** Waits for a record. False once the stream has ended, or is closed and drained. */
  boolean hasMore() throws IOException;

  /**
   * Takes the record that {@link #hasMore} promised.
   *
   * @return its row, or null if the caller is to skip it
   * @throws dev.thaw.base.ThawException for a bad record, after which reading may go on
   */
  @Nullable Row nextRow() throws IOException;

  /** Takes the record that {@link #hasMore} promised, good or bad, with its raw text. */
  RowWithRaw nextRowWithRaw() throws IOException;

  /** Takes the next batch, waiting no longer than {@code limit} for it. */
  Read read(Duration limit) throws IOException;

  /** What the source has found out or is waiting for, such as a delimiter. Thread-safe. */
  default Map<String, String> facts() {
    return Map.of();
  }

  /**
   * Says that all up to a position is safely stored, for a source that pins it. A hint: the stream
   * is always opened at the position that its consumer kept. Thread-safe.
   */
  default void acknowledge(Position position) {}

  /**
   * Stops the supply, wakes a waiting reader, and releases threads, files and sockets. Rows in the
   * buffer can still be read. May be called more than once.
   */
  @Override
  void close();
}
