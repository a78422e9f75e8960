package dev.thaw.runtime.flink.bridge;

import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * The plan step. A <em>path</em> is the ids of snapshots, with one commit from each to the next.
 * One thread at a time uses it.
 */
public interface Planning extends AutoCloseable {
  /** In a path, the table with no snapshot. */
  long EMPTY = Long.MIN_VALUE;

  /**
   * The work of one window: commits that are read together, so that each file is read once.
   *
   * @param direct whether it is one commit that only adds files, so no row need wait for another
   * @param splits at least one, each for {@link Reading#read}
   * @param gone for {@link Reading#forget}, once all the splits are read
   */
  record Plan(int commits, boolean direct, List<Supplier<byte[]>> splits, List<byte[]> gone) {}

  /** The path that the options ask for, as the table stands now. */
  List<Long> begin();

  /** The snapshots that have come after {@code last}. Waits out a catalog that is away. */
  List<Long> after(long last) throws InterruptedException;

  /** How many of a path's first commits make a window. */
  int window(List<Long> path, int readers);

  /**
   * Plans a window.
   *
   * @param positions the next position in each file that was begun before a restore
   */
  Plan plan(List<Long> path, int readers, Map<String, Integer> positions)
      throws InterruptedException;

  @Override
  void close();
}
