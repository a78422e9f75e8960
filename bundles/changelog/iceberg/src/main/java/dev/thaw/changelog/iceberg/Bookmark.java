package dev.thaw.changelog.iceberg;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.iceberg.plan.Step;
import dev.thaw.firehose.Position;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/**
 * What a position says: {@code iceberg/VERSION/UUID/FROM/TO/SCHEMA/OFFSET}. The version is that of
 * the order of rows within a commit; {@code none} is the empty table, and {@code end} all rows.
 *
 * @param offset how many rows of the step are behind, or {@link #END}
 */
record Bookmark(String table, @Nullable Long from, @Nullable Long to, int schemaId, long offset) {
  static final long END = -1;

  private static final String PREFIX = "iceberg/1/";
  private static final Pattern TEXT =
      Pattern.compile(PREFIX + "([^/]+)/(-?\\d+|none)/(-?\\d+|none)/(\\d{1,9})/(\\d{1,18}|end)");

  static Bookmark of(String table, Step step, int schemaId, long offset) {
    return new Bookmark(table, id(step.from()), id(step.to()), schemaId, offset);
  }

  static Bookmark parse(Position position) {
    Matcher parts = TEXT.matcher(position.text());
    try {
      if (parts.matches()) {
        return new Bookmark(
            parts.group(1),
            id(parts.group(2)),
            id(parts.group(3)),
            Integer.parseInt(parts.group(4)),
            parts.group(5).equals("end") ? END : Long.parseLong(parts.group(5)));
      }
    } catch (NumberFormatException _) {
      // An id past 64 bits is refused like any other text that is not ours.
    }
    throw new ThawException(
        "Cannot resume at '%s': it is no position of a changelog of this version of Thaw."
            .formatted(position));
  }

  /** The end of a step has one text however it was reached, so a consumer sees that it is there. */
  Position position() {
    return new Position(
        String.join(
            "/",
            PREFIX + table,
            text(offset == END ? to : from),
            text(to),
            Integer.toString(schemaId),
            offset == END ? "end" : Long.toString(offset)));
  }

  static String text(@Nullable Long snapshot) {
    return snapshot == null ? "none" : snapshot.toString();
  }

  private static @Nullable Long id(@Nullable Snapshot snapshot) {
    return snapshot == null ? null : snapshot.snapshotId();
  }

  private static @Nullable Long id(String text) {
    return text.equals("none") ? null : Long.valueOf(text);
  }
}
