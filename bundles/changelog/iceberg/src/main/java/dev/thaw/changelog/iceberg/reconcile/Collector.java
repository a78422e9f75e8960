package dev.thaw.changelog.iceberg.reconcile;

import java.util.List;

/** Holds the rows of one commit until all have been read. */
public interface Collector {
  /** Sorting that other threads may do once all rows are in; {@link #emit} does what is left. */
  List<Runnable> sorts();

  /** Gives the changes in order, and lets go of them. */
  void emit(ChangeSink sink) throws InterruptedException;
}
