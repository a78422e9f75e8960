package dev.thaw.firehose;

import java.util.Map;
import org.osgi.annotation.versioning.ConsumerType;

/** What is particular to a source: it makes batches, on a thread of its own. */
@ConsumerType
public interface Supply {
  /**
   * Hands over batches until the source ends, and releases what it opened however it returns. An
   * interrupt means that the stream was closed.
   */
  void run(Outlet outlet) throws Exception;

  /** Wakes {@link #run} from a wait that an interrupt does not end. Called by another thread. */
  default void wake() {}

  /** See {@link Firehose#facts}. */
  default Map<String, String> facts() {
    return Map.of();
  }

  /** See {@link Firehose#acknowledge}. */
  default void acknowledge(Position position) {}

  /** Takes batches, and blocks while the buffer is full. */
  interface Outlet {
    void put(Batch batch) throws InterruptedException;
  }
}
