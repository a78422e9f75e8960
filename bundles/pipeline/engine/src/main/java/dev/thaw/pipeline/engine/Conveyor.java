package dev.thaw.pipeline.engine;

import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/** The few batches between two stages, in order, followed by how the stream stopped. */
final class Conveyor {
  private static final int CAPACITY = 2;
  private static final long GLANCE_MILLIS = 20;

  sealed interface Item permits Parcel, Signal, Failure {}

  enum Signal implements Item {
    /** There is nothing yet; a stage that was waiting looks at its leases again. */
    IDLE,
    ENDED
  }

  record Failure(Throwable cause) implements Item {}

  private final BlockingQueue<Item> items = new ArrayBlockingQueue<>(CAPACITY);

  void put(Item item) throws InterruptedException {
    items.put(item);
  }

  /** Waits for room, but gives up soon after {@code enough} is true. Says whether it put. */
  boolean putUnless(Item item, BooleanSupplier enough) throws InterruptedException {
    while (!items.offer(item, GLANCE_MILLIS, TimeUnit.MILLISECONDS)) {
      if (enough.getAsBoolean()) {
        return false;
      }
    }
    return true;
  }

  Item take() throws InterruptedException {
    return items.take();
  }

  Item take(Duration limit) throws InterruptedException {
    return Objects.requireNonNullElse(
        items.poll(limit.toNanos(), TimeUnit.NANOSECONDS), Signal.IDLE);
  }

  /** Ends a wait for an item. If the conveyor is full, nobody is waiting. */
  void wake() {
    var _ = items.offer(Signal.IDLE);
  }
}
