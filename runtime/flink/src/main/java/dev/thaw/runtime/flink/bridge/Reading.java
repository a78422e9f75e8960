package dev.thaw.runtime.flink.bridge;

import java.util.List;
import java.util.Map;

/** The read step. One thread uses it. */
public interface Reading extends AutoCloseable {
  /** Takes what was read, from one thread at a time. */
  interface Outlet {
    /** Takes rows and, in a direct window, the next position in each file that they come from. */
    void put(List<Rows> rows, Map<String, Integer> positions) throws InterruptedException;
  }

  void read(byte[] split, Outlet outlet) throws InterruptedException;

  /** Lets go of what it knows of files that have left the table. */
  void forget(byte[] gone);

  @Override
  void close();
}
