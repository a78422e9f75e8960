package dev.thaw.changelog.iceberg.read;

import dev.thaw.deletes.RowsAt;

/** Where the rows of one slice go. */
public interface Receiver {
  /** Takes rows. Unless the slice is linked to another, any thread may call, in any order. */
  void accept(RowsAt rows);

  /** The rows that it holds until the linked slice catches up. */
  default int backlog() {
    return 0;
  }

  /** Says that a linked slice has no more rows. */
  default void end() {}
}
