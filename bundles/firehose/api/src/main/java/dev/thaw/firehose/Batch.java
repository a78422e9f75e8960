package dev.thaw.firehose;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive entries of a stream. One without entries still moves the position on. Immutable.
 *
 * @param schema the schema of its rows; where a source is untyped, a row may have fewer fields or
 *     another order, and {@link Row#schema} says which
 * @param end where to open the stream again to get what follows
 * @param endsCommit whether the source is consistent here; always so for files and topics
 * @param commit null unless the source is a table
 * @param bytes about how much heap the batch holds
 */
public record Batch(
    RowSchema schema,
    List<Entry> entries,
    Origins origins,
    Position end,
    boolean endsCommit,
    @Nullable Commit commit,
    long bytes)
    implements Read {

  /** This batch without its first {@code count} entries. */
  public Batch skip(int count) {
    if (count == 0) {
      return this;
    }
    Origins shifted =
        new Origins() {
          @Override
          public String raw(int index) {
            return origins.raw(count + index);
          }

          @Override
          public Place place(int index) {
            return origins.place(count + index);
          }
        };
    List<Entry> rest = entries.subList(count, entries.size());
    return new Batch(
        schema, rest, shifted, end, endsCommit, commit == null ? null : commit.after(count), bytes);
  }
}
