package dev.thaw.lookup;

import dev.thaw.base.ThawException;
import dev.thaw.lookup.LookupFailure.Kind;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A lookup that outlives its providers. Reads can be repeated, so when one provider is recalled it
 * closes the connection, makes another, and asks that one whatever had no answer yet.
 */
final class MovingLookup implements Lookup {
  private record Open(Connection connection, Lookup lookup) {}

  private final Connection.Plan plan;
  private final Consumer<MovingLookup> onClose;
  private volatile CompletableFuture<Open> current = new CompletableFuture<>();
  private Connection connection;
  private boolean everOpened;
  private boolean closed;

  private MovingLookup(Connection.Plan plan, Consumer<MovingLookup> onClose) {
    this.plan = plan;
    this.onClose = onClose;
    this.connection = new Connection(plan);
  }

  static MovingLookup open(Connection.Plan plan, Consumer<MovingLookup> onClose) {
    MovingLookup lookup = new MovingLookup(plan, onClose);
    try {
      lookup.connect();
    } catch (RuntimeException | LinkageError e) {
      lookup.close();
      throw e;
    }
    return lookup;
  }

  @Override
  public CompletableFuture<Layout> layout() {
    return ask(new CompletableFuture<>(), Lookup::layout);
  }

  @Override
  public CompletableFuture<List<Map<String, @Nullable Object>>> get(Key key) {
    return ask(new CompletableFuture<>(), lookup -> lookup.get(key));
  }

  @Override
  public LookupStats stats() {
    return plan.meter().stats();
  }

  @Override
  public synchronized void close() {
    closed = true;
    onClose.accept(this);
    LookupFailure failure = LookupFailure.closed(plan.store());
    current.completeExceptionally(failure);
    current = CompletableFuture.failedFuture(failure);
    connection.close();
  }

  private synchronized void connect() {
    try {
      Lookup lookup = connection.open();
      if (lookup != null) {
        everOpened = true;
        current.complete(new Open(connection, lookup));
      }
    } finally {
      var _ = connection.stale().thenRunAsync(this::move, Thread::startVirtualThread);
    }
  }

  private synchronized void move() {
    if (closed) {
      return;
    }
    if (current.isDone()) {
      current = new CompletableFuture<>();
    }
    try {
      connection.close();
    } finally {
      reconnect();
    }
  }

  private void reconnect() {
    if (closed) {
      return;
    }
    connection = new Connection(plan);
    try {
      connect();
    } catch (RuntimeException | LinkageError e) {
      connection.count(false);
      String reason = ThawException.reason(e);
      plan.meter().trouble("the new " + plan.store() + " lookup cannot open: " + reason);
      // Settings that worked before are not at fault: the new bundle is, and will be replaced.
      if (!everOpened) {
        current.completeExceptionally(new LookupFailure(Kind.REFUSED, reason, 0, e));
      }
    }
  }

  private <T> CompletableFuture<T> ask(
      CompletableFuture<T> result, Function<Lookup, CompletableFuture<T>> question) {
    var _ =
        current.handle((open, failure) -> {
          if (failure != null) {
            result.completeExceptionally(failure);
          } else if (!result.isDone()) {
            relay(open, question, result);
          }
          return true;
        });
    return result;
  }

  private <T> void relay(
      Open open, Function<Lookup, CompletableFuture<T>> question, CompletableFuture<T> result) {
    CompletableFuture<T> answer = answer(open.lookup(), question);
    var _ = result.handle((_, _) -> answer.isDone() || answer.cancel(false));
    var _ =
        answer.handle((value, failure) -> {
          if (failure == null) {
            open.connection().count(true);
            result.complete(value);
          } else if (hasMovedFrom(open)) {
            var _ = ask(result, question);
          } else {
            if (failure instanceof LookupFailure known && known.kind() == Kind.REFUSED) {
              open.connection().count(false);
            }
            result.completeExceptionally(failure);
          }
          return true;
        });
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean hasMovedFrom(Open open) {
    CompletableFuture<Open> now = current;
    return now.state() != Future.State.SUCCESS || now.resultNow() != open;
  }

  /** A caller that raced a swap may reach a bundle that can load no more classes. */
  private static <T> CompletableFuture<T> answer(
      Lookup lookup, Function<Lookup, CompletableFuture<T>> question) {
    try {
      return question.apply(lookup);
    } catch (RuntimeException | LinkageError e) {
      return CompletableFuture.failedFuture(e);
    }
  }
}
