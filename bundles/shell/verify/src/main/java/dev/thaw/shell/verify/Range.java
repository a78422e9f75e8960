package dev.thaw.shell.verify;

import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/**
 * The commits that a changelog with some settings must report, and the schema of its rows.
 *
 * @param from the state before the first of them; null for an empty table
 */
record Range(@Nullable Snapshot from, List<Snapshot> commits, Schema schema) {
  static Range of(OpenTable table, Settings settings) {
    TableMetadata metadata = table.metadata();
    String branch = settings.text("branch").orElse(SnapshotRef.MAIN_BRANCH);
    Optional<Snapshot> to = settings.text("to").map(name -> table.snapshot(name, branch));
    Schema schema =
        to.map(Snapshot::schemaId).map(metadata.schemasById()::get).orElse(metadata.schema());
    SnapshotRef head = metadata.ref(branch);
    Snapshot end = to.orElse(head == null ? null : metadata.snapshot(head.snapshotId()));
    if (end == null) {
      return new Range(null, List.of(), schema);
    }

    Snapshot from =
        settings.text("from").flatMap(name -> table.startAfter(name, branch)).orElse(null);
    List<Snapshot> commits = ancestry(metadata, end);
    if (from != null) {
      // From another line of history, the way leads back to the newest snapshot that both share.
      List<Snapshot> shared = new ArrayList<>(commits);
      shared.retainAll(Set.copyOf(ancestry(metadata, from)));
      commits =
          commits.subList(
              shared.contains(from) ? shared.size() : Math.max(0, shared.size() - 1),
              commits.size());
    }
    boolean loadsOnce =
        settings.text("from").isEmpty() && !settings.required("start").equalsIgnoreCase("earliest");
    if (loadsOnce && settings.required("start").equalsIgnoreCase("latest")) {
      return new Range(end, List.of(), schema);
    }
    boolean oneStep = loadsOnce || settings.flag("net", false);
    return new Range(from, oneStep && !end.equals(from) ? List.of(end) : commits, schema);
  }

  /** The settings with a start such as {@code 2h} as the snapshot that it meant just now. */
  Settings pin(Settings settings) {
    return from == null || settings.text("from").isEmpty()
        ? settings
        : settings.with("from", Long.toString(from.snapshotId()));
  }

  /** A snapshot and those of its ancestors that are kept, oldest first. */
  private static List<Snapshot> ancestry(TableMetadata metadata, Snapshot newest) {
    List<Snapshot> line = new ArrayList<>();
    for (Snapshot next = newest; next != null; ) {
      line.add(next);
      next = next.parentId() == null ? null : metadata.snapshot(next.parentId());
    }
    return line.reversed();
  }
}
