package dev.thaw.changelog.iceberg.plan;

import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Snapshot;
import org.jspecify.annotations.Nullable;

/** Two snapshots whose difference comes out as one commit. Null stands for the empty table. */
public record Step(@Nullable Snapshot from, @Nullable Snapshot to) {
  /** Whether it leads to a child of its start, as opposed to a first load, a gap or a rollback. */
  public boolean isCommit() {
    return from != null && to != null && Long.valueOf(from.snapshotId()).equals(to.parentId());
  }

  /** Whether it only rewrites files, which the format promises of a replace. */
  public boolean isSilent() {
    return to != null && isCommit() && DataOperations.REPLACE.equals(to.operation());
  }
}
