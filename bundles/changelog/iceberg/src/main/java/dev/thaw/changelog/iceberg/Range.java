package dev.thaw.changelog.iceberg;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.iceberg.plan.History;
import dev.thaw.changelog.iceberg.plan.Step;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** Which snapshots and schemas of a table the settings and a stored position mean. */
public record Range(OpenTable table, Options options) {
  /** The last snapshot to read, as the table stands now; null if it has none. */
  public @Nullable Snapshot end() {
    if (options.to().isPresent()) {
      return table.snapshot(options.to().get(), options.branch());
    }
    TableMetadata metadata = table.metadata();
    SnapshotRef ref = metadata.ref(options.branch());
    if (ref == null && !options.branch().equals(SnapshotRef.MAIN_BRANCH)) {
      throw new ThawException(
          "%s has no branch %s. %s"
              .formatted(
                  table.name(),
                  options.branch(),
                  Names.suggest(options.branch(), metadata.refs().keySet())));
    }
    return ref == null ? null : metadata.snapshot(ref.snapshotId());
  }

  /** The schema at {@code to}, else the current one. */
  public Schema schema(@Nullable Snapshot end) {
    return options.to().isPresent() ? schemaAt(end) : table.metadata().schema();
  }

  public Schema schemaAt(@Nullable Snapshot snapshot) {
    TableMetadata metadata = table.metadata();
    return snapshot == null || snapshot.schemaId() == null
        ? metadata.schema()
        : metadata.schemasById().getOrDefault(snapshot.schemaId(), metadata.schema());
  }

  /** The steps of a stream that has no position yet. */
  public List<Step> firstSteps(@Nullable Snapshot end) {
    if (options.from().isPresent()) {
      Snapshot from = table.startAfter(options.from().get(), options.branch()).orElse(null);
      if (options.to().isPresent() && from != null && end != null && isBefore(end, from)) {
        throw new ThawException(
            "Cannot read from snapshot %d to snapshot %d, which is older. Swap the two."
                .formatted(from.snapshotId(), end.snapshotId()));
      }
      return steps(from, end);
    }
    return switch (options.start()) {
      case EARLIEST -> steps(null, end);
      case CURRENT -> end == null ? List.of() : List.of(new Step(null, end));
      case LATEST -> List.of();
    };
  }

  public List<Step> steps(@Nullable Snapshot from, @Nullable Snapshot to) {
    List<Step> steps = History.steps(table.metadata(), from, to);
    return options.net() && !steps.isEmpty() ? List.of(new Step(from, to)) : steps;
  }

  /** The step that a position is in. At a step's end, only where it led is still needed. */
  Step stepOf(Bookmark bookmark) {
    if (!bookmark.table().equals(uuid())) {
      throw new ThawException(
          "Cannot resume: the position is of another table than %s, or it was dropped and created again."
              .formatted(table.name()));
    }
    Snapshot to = kept(bookmark.to());
    return new Step(bookmark.offset() == Bookmark.END ? to : kept(bookmark.from()), to);
  }

  Schema schemaOf(Bookmark bookmark) {
    Schema schema = table.metadata().schemasById().get(bookmark.schemaId());
    if (schema == null) {
      throw new ThawException(
          "Cannot resume in mid-commit: schema %d of %s has expired."
              .formatted(bookmark.schemaId(), table.name()));
    }
    return schema;
  }

  /** Tables of format version 1 need not have one. */
  public String uuid() {
    return String.valueOf(table.metadata().uuid());
  }

  /** A snapshot that the stream has passed, which must not have expired since. */
  public @Nullable Snapshot kept(@Nullable Long id) {
    Snapshot snapshot = id == null ? null : table.metadata().snapshot(id);
    if (id != null && snapshot == null) {
      Snapshot end = end();
      throw new ThawException(
          "Cannot read changes after snapshot %d: it has expired. %s"
              .formatted(
                  id,
                  end == null
                      ? "The table has no snapshot left."
                      : "The oldest one kept is " + ancestors(end).getLast().snapshotId() + "."));
    }
    return snapshot;
  }

  private boolean isBefore(Snapshot older, Snapshot newer) {
    return ancestors(newer).stream().skip(1).anyMatch(s -> s.snapshotId() == older.snapshotId());
  }

  private List<Snapshot> ancestors(Snapshot snapshot) {
    return History.ancestors(table.metadata(), snapshot, Set.of());
  }
}
