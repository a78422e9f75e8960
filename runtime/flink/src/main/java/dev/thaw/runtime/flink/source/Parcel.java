package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Rows;

/** What a reader sends to a reconciler. Windows are numbered from 0 over the life of a job. */
sealed interface Parcel {
  long window();

  int lane();

  /** Rows, which need not wait for the rest of their window if it is {@code direct}. */
  record Data(long window, boolean direct, Rows rows) implements Parcel {
    @Override
    public int lane() {
      return rows.lane();
    }
  }

  /** Follows the last rows of one of a window's {@code splits}, on every lane. */
  record End(long window, int lane, int splits) implements Parcel {}
}
