package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.rows.PackedRows;

/** Where a commit's rows go to be reconciled, here or on another machine. */
public interface SignedRows {
  /** Takes rows that the commit adds or removes, from any thread and in any order. */
  void add(boolean adds, PackedRows rows);
}
