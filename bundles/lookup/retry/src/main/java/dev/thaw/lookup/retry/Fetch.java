package dev.thaw.lookup.retry;

import dev.thaw.lookup.Key;
import dev.thaw.lookup.RetryLoop;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The retry loop of one key, shared by its callers. Guarded by the dispatcher's lock. */
final class Fetch<V> extends RetryLoop<V> {
  final Key key;
  final Set<Caller<V>> callers = LinkedHashSet.newLinkedHashSet(1);

  /** How many attempts have reached the store; the latest may still be waiting for its turn. */
  int sent;

  @Nullable Throwable lastFailure;

  private final Dispatcher<V> dispatcher;

  Fetch(Key key, Dispatcher<V> dispatcher) {
    this.key = key;
    this.dispatcher = dispatcher;
  }

  void attempt() {
    if (attempts() == 0) {
      start();
    } else {
      again();
    }
  }

  @Override
  protected void read() {
    dispatcher.enqueue(this);
  }
}
