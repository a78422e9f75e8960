package dev.thaw.lookup.retry;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Sends waiting fetches to the store. A thread is started as soon as there is work and room, and
 * takes whatever has gathered by the time it runs: so batches grow with the load, and an idle store
 * is asked at once. Its monitor guards all the state of a reader.
 */
final class Dispatcher<V> {
  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(2);

  /** A flight's reads were interrupted because their time was up. */
  static final class AttemptTimeout extends TimeoutException {
    private static final long serialVersionUID = 1L;

    AttemptTimeout(long nanos) {
      super("no answer within " + TimeUnit.NANOSECONDS.toMillis(nanos) + " ms");
    }
  }

  private final Source<V> source;
  private final int batchLimit;
  private final Context context;
  private final Scheduler scheduler;
  private final BiConsumer<Flight<V>, @Nullable Throwable> onLanding;
  private final Budget budget;
  private final HedgeDelay hedgeDelay = new HedgeDelay();
  private final Alarm probeAlarm;
  private final SequencedSet<Fetch<V>> fresh = new LinkedHashSet<>();
  private final SequencedSet<Fetch<V>> retries = new LinkedHashSet<>();
  private final SequencedSet<Flight<V>> slow = new LinkedHashSet<>();
  private final Set<Flight<V>> flights = new LinkedHashSet<>();
  private int reading;
  private boolean starting;
  private boolean closed;
  private long idleSince;

  /** {@code onLanding} gets each flight once, with its failure if it has one, outside the lock. */
  Dispatcher(
      Source<V> source,
      int batchLimit,
      Context context,
      BiConsumer<Flight<V>, @Nullable Throwable> onLanding) {
    this.source = source;
    this.batchLimit = Math.min(batchLimit, context.policy().batch());
    this.context = context;
    this.scheduler = context.scheduler();
    this.onLanding = onLanding;
    this.budget = new Budget(context.policy().budget());
    this.probeAlarm = new Alarm(scheduler, this::dispatch);
  }

  synchronized void enqueue(Fetch<V> fetch) {
    (fetch.sent == 0 ? fresh : retries).add(fetch);
    dispatch();
  }

  synchronized void withdraw(Fetch<V> fetch) {
    (fetch.sent == 0 ? fresh : retries).remove(fetch);
  }

  /** Interrupts the reads, and gives them a moment to end while their classes can still load. */
  synchronized void close() {
    closed = true;
    flights.forEach(Flight::abort);
    long end = System.nanoTime() + CLOSE_LIMIT.toNanos();
    try {
      while (reading > 0 && end - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void dispatch() {
    if (closed || starting) {
      return;
    }
    if (!canHedge() && !canRetry() && fresh.isEmpty() && !canProbe()) {
      if (!retries.isEmpty() && reading == 0) {
        probeAlarm.ringBy(idleSince + context.policy().maxBackoff());
      }
    } else if (reading < context.policy().concurrency()) {
      starting = true;
      scheduler.start(this::fly);
    } else {
      // The loser of a hedge may finish, which saves its connection, until its place is needed.
      flights.stream().filter(flight -> flight.landed).findFirst().ifPresent(Flight::abort);
    }
  }

  private boolean canHedge() {
    return !slow.isEmpty() && budget.allowsHedge();
  }

  private boolean canRetry() {
    return !retries.isEmpty() && budget.allowsRetry();
  }

  /** With no budget and no other traffic, one key now and then finds out if the store is back. */
  private boolean canProbe() {
    return !retries.isEmpty()
        && reading == 0
        && scheduler.now() - idleSince >= context.policy().maxBackoff();
  }

  private void fly() {
    Flight<V> flight = board();
    if (flight == null) {
      return;
    }
    if (flight.isForRows()) {
      context.meter().read(flight.keys.size(), flight.retried);
    }
    Throwable failure = null;
    try {
      source.read(
          flight.keys, (index, outcome) -> flight.outcomes.compareAndSet(index, null, outcome));
    } catch (Throwable e) {
      failure = e;
    }
    boolean decides = leave(flight, failure);
    var _ = Thread.interrupted();
    if (decides) {
      onLanding.accept(flight, failure);
    }
  }

  private synchronized @Nullable Flight<V> board() {
    starting = false;
    Flight<V> flight = closed ? null : next();
    if (flight != null) {
      reading++;
      flight.readers.add(Thread.currentThread());
    }
    dispatch();
    return flight;
  }

  private @Nullable Flight<V> next() {
    if (canHedge()) {
      budget.spend();
      context.meter().hedged();
      return slow.removeFirst();
    }
    if (canRetry()) {
      budget.spend();
      return launch(retries, batchLimit);
    }
    if (!fresh.isEmpty()) {
      return launch(fresh, batchLimit);
    }
    return canProbe() ? launch(retries, 1) : null;
  }

  private Flight<V> launch(SequencedSet<Fetch<V>> queue, int limit) {
    List<Fetch<V>> batch = new ArrayList<>(Math.min(limit, queue.size()));
    while (batch.size() < limit && !queue.isEmpty()) {
      batch.add(queue.removeFirst());
    }
    Flight<V> flight = new Flight<>(batch, scheduler.now());
    flights.add(flight);
    startTimer(flight, context.policy().timeout(), () -> timeOut(flight));
    startTimer(flight, hedgeDelay.get(), () -> hedge(flight));
    return flight;
  }

  private void startTimer(Flight<V> flight, long delay, Runnable task) {
    if (delay < Policy.FOREVER) {
      flight.timers.add(scheduler.after(delay, task));
    }
  }

  private synchronized void hedge(Flight<V> flight) {
    if (!flight.landed) {
      slow.add(flight);
      dispatch();
    }
  }

  private void timeOut(Flight<V> flight) {
    boolean decides;
    synchronized (this) {
      flight.abort();
      decides = land(flight, false);
    }
    if (decides) {
      onLanding.accept(flight, new AttemptTimeout(context.policy().timeout()));
    }
  }

  /** Ends this thread's read. It decides the flight if it succeeded, or was the last hope. */
  private synchronized boolean leave(Flight<V> flight, @Nullable Throwable failure) {
    flight.readers.remove(Thread.currentThread());
    reading--;
    idleSince = scheduler.now();
    boolean last = flight.readers.isEmpty();
    if (last) {
      flights.remove(flight);
      flight.timers.forEach(timer -> timer.cancel(false));
    }
    boolean decides = (failure == null || last) && land(flight, failure == null);
    dispatch();
    notifyAll();
    return decides;
  }

  private boolean land(Flight<V> flight, boolean success) {
    if (flight.landed || closed) {
      return false;
    }
    flight.landed = true;
    slow.remove(flight);
    if (flight.madeProgress()) {
      budget.earn(flight.retried > 0);
    }
    if (success && context.policy().hedge()) {
      hedgeDelay.add(scheduler.now() - flight.started);
    }
    return true;
  }
}
