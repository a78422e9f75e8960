package dev.thaw.swap;

import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/** One bound provider and the leases on it. */
final class Binding<T> {
  private final Provider<T> provider;
  private final long bundleId;
  private final Instant since = Instant.now();
  private final Set<Lease<T>> leases = new HashSet<>();
  private final LongAdder completed = new LongAdder();
  private final LongAdder failed = new LongAdder();
  private boolean leaving;

  Binding(Provider<T> provider, long bundleId) {
    this.provider = provider;
    this.bundleId = bundleId;
  }

  Provider<T> provider() {
    return provider;
  }

  /** A new lease, or null if the provider is leaving. */
  synchronized @Nullable Lease<T> lease() {
    if (leaving) {
      return null;
    }
    Lease<T> lease = new Lease<>(this);
    leases.add(lease);
    return lease;
  }

  synchronized void release(Lease<T> lease) {
    leases.remove(lease);
    if (leaving) {
      notifyAll();
    }
  }

  void count(boolean success) {
    (success ? completed : failed).increment();
  }

  void recall() {
    out().forEach(Lease::recall);
  }

  /** Refuses new leases, recalls the others, and revokes any that are not back in time. */
  void drain(Duration limit) {
    synchronized (this) {
      leaving = true;
    }
    recall();
    awaitReturn(System.nanoTime() + limit.toNanos());
    out().forEach(Lease::revoke);
  }

  synchronized ProviderStatus status(String kind) {
    return new ProviderStatus(
        kind,
        provider.name(),
        provider.ranking(),
        bundleId,
        leases.size(),
        completed.sum(),
        failed.sum(),
        since);
  }

  private synchronized void awaitReturn(long deadline) {
    try {
      while (!leases.isEmpty() && deadline - System.nanoTime() > 0) {
        TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized List<Lease<T>> out() {
    return List.copyOf(leases);
  }
}
