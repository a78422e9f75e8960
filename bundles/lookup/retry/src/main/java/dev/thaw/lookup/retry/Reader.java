package dev.thaw.lookup.retry;

import dev.thaw.base.ThawException;
import dev.thaw.lookup.Attempt;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.LookupFailure;
import dev.thaw.lookup.LookupFailure.Kind;
import dev.thaw.lookup.Verdict;
import dev.thaw.lookup.retry.Source.Found;
import dev.thaw.lookup.retry.Source.Rejected;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives callers their keys' values by their deadlines, and decides what follows each attempt. It
 * decides under the dispatcher's lock, and tells callers and observers once it has let go.
 */
final class Reader<V> {
  private final Context context;
  private final Dispatcher<V> dispatcher;
  private final BiConsumer<Key, V> onValue;
  private final Alarm deadlineAlarm;
  private final Map<Key, Fetch<V>> fetches = new HashMap<>();
  private final NavigableSet<Caller<V>> callers = new TreeSet<>();
  private long sequence;
  private boolean closed;

  /** {@code onValue} hears of each value that is read, before its callers do. */
  Reader(Source<V> source, int batchLimit, Context context, BiConsumer<Key, V> onValue) {
    this.context = context;
    this.onValue = onValue;
    this.dispatcher = new Dispatcher<>(source, batchLimit, context, this::landed);
    this.deadlineAlarm = new Alarm(context.scheduler(), this::expire);
  }

  CompletableFuture<V> get(Key key, long deadline) {
    Caller<V> caller;
    synchronized (dispatcher) {
      if (closed) {
        return CompletableFuture.failedFuture(closedFailure());
      }
      Fetch<V> fetch = fetches.computeIfAbsent(key, _ -> new Fetch<>(key, dispatcher));
      caller = new Caller<>(fetch, deadline, sequence++);
      fetch.callers.add(caller);
      callers.add(caller);
      deadlineAlarm.ringBy(deadline);
      if (fetch.attempts() == 0) {
        fetch.attempt();
      }
    }
    var _ = caller.handle((_, failure) -> failure != null && dismiss(caller));
    return caller;
  }

  void close() {
    List<Caller<V>> waiting;
    synchronized (dispatcher) {
      closed = true;
      waiting = List.copyOf(callers);
    }
    dispatcher.close();
    LookupFailure failure = closedFailure();
    waiting.forEach(caller -> caller.completeExceptionally(failure));
  }

  /** Forgets a caller, and gives up its key if it was the last to want it. */
  private boolean dismiss(Caller<V> caller) {
    synchronized (dispatcher) {
      Fetch<V> fetch = caller.fetch;
      if (callers.remove(caller) && fetch.callers.remove(caller) && fetch.callers.isEmpty()) {
        fetches.remove(fetch.key);
        dispatcher.withdraw(fetch);
        fetch.cancel(false);
      }
      return true;
    }
  }

  private void expire() {
    List<Runnable> news = new ArrayList<>();
    synchronized (dispatcher) {
      long now = context.scheduler().now();
      while (!callers.isEmpty() && callers.first().deadline <= now) {
        fail(callers.first(), Kind.UNAVAILABLE, news);
      }
      if (!callers.isEmpty()) {
        deadlineAlarm.ringBy(callers.first().deadline);
      }
    }
    news.forEach(Runnable::run);
  }

  private void landed(Flight<V> flight, @Nullable Throwable failure) {
    Verdict verdict = failure == null ? Verdict.fail() : classify(failure);
    context.meter().trouble(failure != null && verdict.retries() ? retrying(failure) : null);
    List<Runnable> news = new ArrayList<>();
    synchronized (dispatcher) {
      List<Fetch<V>> unanswered = new ArrayList<>();
      for (int i = 0; i < flight.fetches.size(); i++) {
        Fetch<V> fetch = flight.fetches.get(i);
        switch (flight.outcomes.get(i)) {
          case Found<V>(V value) -> answer(flight, fetch, value, news);
          case Rejected<V>(Throwable reason) -> refuse(flight, fetch, Kind.BAD_KEY, reason, news);
          case null -> unanswered.add(fetch);
        }
      }
      if (failure != null && verdict.retries()) {
        retry(flight, unanswered, failure, verdict, news);
      } else if (failure != null) {
        unanswered.forEach(fetch -> refuse(flight, fetch, Kind.REFUSED, failure, news));
      }
    }
    news.forEach(Runnable::run);
  }

  private Verdict classify(Throwable failure) {
    try {
      return failure instanceof Dispatcher.AttemptTimeout
          ? Verdict.retry()
          : Objects.requireNonNull(context.classifier().classify(failure));
    } catch (Throwable _) {
      return Verdict.fail();
    }
  }

  private void answer(Flight<V> flight, Fetch<V> fetch, V value, List<Runnable> news) {
    report(flight, fetch, null, null, news);
    if (fetch.complete(value)) {
      fetches.remove(fetch.key);
      onValue.accept(fetch.key, value);
      for (Caller<V> caller : fetch.callers) {
        callers.remove(caller);
        news.add(() -> caller.complete(value));
      }
    }
  }

  private void refuse(
      Flight<V> flight, Fetch<V> fetch, Kind kind, Throwable reason, List<Runnable> news) {
    report(flight, fetch, reason, null, news);
    fetch.lastFailure = reason;
    List.copyOf(fetch.callers).forEach(caller -> fail(caller, kind, news));
  }

  /** The keys of a failed read wait together, so that they stay one read and cost one token. */
  private void retry(
      Flight<V> flight,
      List<Fetch<V>> failed,
      Throwable failure,
      Verdict verdict,
      List<Runnable> news) {
    Scheduler scheduler = context.scheduler();
    int attempts = failed.stream().mapToInt(fetch -> fetch.sent).min().orElse(1);
    long delay =
        verdict
            .hint()
            .map(Policy::nanos)
            .orElseGet(() -> context.policy().delayAfter(attempts, scheduler.random()));
    long due = scheduler.now() + delay;
    for (Fetch<V> fetch : failed) {
      fetch.lastFailure = failure;
      List<Caller<V>> late = fetch.callers.stream().filter(c -> c.deadline <= due).toList();
      boolean last = late.size() == fetch.callers.size();
      report(flight, fetch, failure, last ? null : Duration.ofNanos(delay), news);
      late.forEach(caller -> fail(caller, Kind.UNAVAILABLE, news));
    }
    failed.removeIf(Fetch::isDone);
    if (delay == 0 || failed.isEmpty()) {
      resume(failed);
    } else {
      var _ = scheduler.after(delay, () -> resume(failed));
    }
  }

  private void resume(List<Fetch<V>> failed) {
    synchronized (dispatcher) {
      failed.forEach(Fetch::attempt);
    }
  }

  private void fail(Caller<V> caller, Kind kind, List<Runnable> news) {
    Fetch<V> fetch = caller.fetch;
    int attempts = fetch.sent;
    Throwable cause = fetch.lastFailure;
    dismiss(caller);
    news.add(() -> caller.completeExceptionally(failure(kind, fetch.key, attempts, cause)));
  }

  private void report(
      Flight<V> flight,
      Fetch<V> fetch,
      @Nullable Throwable failure,
      @Nullable Duration retryIn,
      List<Runnable> news) {
    if (context.meter().isObserved()) {
      Attempt attempt =
          new Attempt(
              flight.isForRows() ? Optional.of(fetch.key) : Optional.empty(),
              fetch.sent,
              Duration.ofNanos(context.scheduler().now() - flight.started),
              Optional.ofNullable(failure),
              Optional.ofNullable(retryIn));
      news.add(() -> context.meter().attempted(attempt));
    }
  }

  private LookupFailure failure(Kind kind, Key key, int attempts, @Nullable Throwable cause) {
    String message =
        "Cannot %s %s%s: %s"
            .formatted(
                kind == Kind.BAD_KEY ? "look up " + KeyTypes.shown(key) + " in" : "read from",
                context.meter().store(),
                kind == Kind.UNAVAILABLE || attempts > 1
                    ? " after " + attempts + (attempts == 1 ? " attempt" : " attempts")
                    : "",
                cause == null ? "no answer before the deadline" : ThawException.reason(cause));
    return new LookupFailure(kind, message, attempts, cause);
  }

  private String retrying(Throwable failure) {
    return "retrying " + context.meter().store() + ": " + ThawException.reason(failure);
  }

  private LookupFailure closedFailure() {
    return LookupFailure.closed(context.meter().store());
  }
}
