package dev.thaw.changelog.iceberg;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.iceberg.ManageSnapshots;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.Table;
import org.jspecify.annotations.Nullable;

/**
 * Tags that keep a stored position from expiring: one on the snapshot that it has reached and, in
 * mid-commit, one on the snapshot that it comes from. They are all that Thaw writes to a table.
 */
final class Pin {
  private final Tables tables;
  private final Settings settings;
  private final String tag;
  private @Nullable List<@Nullable Long> pinned;

  Pin(Tables tables, Settings settings, String tag) {
    this.tables = tables;
    this.settings = settings;
    this.tag = tag;
  }

  /** Opens the table anew, since the last position is stored after its stream has ended. */
  synchronized void moveTo(Bookmark position) {
    Long from = position.offset() == Bookmark.END ? null : position.from();
    List<@Nullable Long> wanted = Arrays.<@Nullable Long>asList(from, position.to());
    if (wanted.equals(pinned)) {
      return;
    }
    try (OpenTable open = tables.open(settings)) {
      Table table = open.table();
      ManageSnapshots change = table.manageSnapshots();
      boolean moved = move(table, change, tag, position.to());
      moved |= move(table, change, tag + "-from", from);
      if (moved) {
        change.commit();
      }
      pinned = wanted;
    } catch (RuntimeException e) {
      throw ThawException.because("Cannot pin the position with the tag " + tag, e);
    }
  }

  private static boolean move(
      Table table, ManageSnapshots change, String name, @Nullable Long snapshot) {
    SnapshotRef now = table.refs().get(name);
    if (Objects.equals(now == null ? null : now.snapshotId(), snapshot)) {
      return false;
    }
    if (snapshot == null) {
      change.removeTag(name);
    } else if (now == null) {
      change.createTag(name, snapshot);
    } else {
      change.replaceTag(name, snapshot);
    }
    return true;
  }
}
