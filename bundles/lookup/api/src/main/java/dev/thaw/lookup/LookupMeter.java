package dev.thaw.lookup;

import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the {@link Retries} count what they do for one lookup. Thread-safe. */
public final class LookupMeter {
  private final String store;
  private final @Nullable Consumer<Attempt> observer;
  private final LongAdder lookups = new LongAdder();
  private final LongAdder misses = new LongAdder();
  private final LongAdder cached = new LongAdder();
  private final LongAdder giveUps = new LongAdder();
  private final LongAdder reads = new LongAdder();
  private final LongAdder attempts = new LongAdder();
  private final LongAdder retries = new LongAdder();
  private final LongAdder hedges = new LongAdder();
  private final Latencies latencies = new Latencies();
  private volatile @Nullable String trouble;

  /** A meter for a store with this name in messages. */
  public LookupMeter(String store) {
    this(store, null);
  }

  public LookupMeter(String store, @Nullable Consumer<Attempt> observer) {
    this.store = store;
    this.observer = observer;
  }

  public String store() {
    return store;
  }

  public void answered(boolean found, long nanos) {
    lookups.increment();
    if (!found) {
      misses.increment();
    }
    latencies.add(nanos);
  }

  public void cached() {
    cached.increment();
  }

  public void gaveUp() {
    giveUps.increment();
  }

  /** Counts a request for {@code keys} keys, of which {@code retried} had failed before. */
  public void read(int keys, int retried) {
    reads.increment();
    attempts.add(keys);
    retries.add(retried);
  }

  public void hedged() {
    hedges.increment();
  }

  public boolean isObserved() {
    return observer != null;
  }

  /** Tells the observer, whose own failure is no failure of the lookup. */
  public void attempted(Attempt attempt) {
    try {
      if (observer != null) {
        observer.accept(attempt);
      }
    } catch (RuntimeException e) {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, e);
    }
  }

  /** Says what lookups are waiting for, or with null that all is well. */
  public void trouble(@Nullable String reason) {
    trouble = reason;
  }

  public LookupStats stats() {
    return new LookupStats(
        store,
        lookups.sum(),
        misses.sum(),
        cached.sum(),
        giveUps.sum(),
        reads.sum(),
        attempts.sum(),
        retries.sum(),
        hedges.sum(),
        latencies.quantile(0.5),
        latencies.quantile(0.99),
        Optional.ofNullable(trouble));
  }
}
