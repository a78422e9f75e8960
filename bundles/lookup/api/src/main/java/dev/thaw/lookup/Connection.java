package dev.thaw.lookup;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Provider;
import dev.thaw.swap.Providers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A store that is open on one set of providers, with the leases on them. */
final class Connection implements AutoCloseable {
  /** All that it takes to connect, now and after each swap. */
  record Plan(
      Providers<StoreFactory> stores,
      Providers<RetryClassifier> classifiers,
      Providers<Retries> retries,
      String store,
      Settings settings,
      LookupMeter meter) {}

  private final Plan plan;
  private final List<Lease<?>> leases = new ArrayList<>();
  private final Deque<Runnable> undo = new ArrayDeque<>();
  private final CompletableFuture<Boolean> stale = new CompletableFuture<>();

  Connection(Plan plan) {
    this.plan = plan;
  }

  static List<Setting> settings(StoreFactory store, Retries retries) {
    return Stream.concat(store.settings().stream(), retries.settings().stream()).toList();
  }

  /** Opens the store, or returns null if a provider is absent. */
  @Nullable Lookup open() {
    String name = plan.store();
    StoreFactory factory = lease(plan.stores(), Providers.named(name), "a store named " + name);
    if (factory == null) {
      return null;
    }
    RetryClassifier classifier =
        lease(plan.classifiers(), Providers.named(name), "a classifier named " + name);
    if (classifier == null) {
      return null;
    }
    Retries retries = lease(plan.retries(), _ -> true, "the retry bundle");
    if (retries == null) {
      return null;
    }
    Settings settings = plan.settings().allowOnly(settings(factory, retries));
    Store store = factory.open(settings);
    undo.push(store::close);
    Lookup lookup = retries.guard(store, classifier, settings, plan.meter());
    undo.push(lookup::close);
    plan.meter().trouble(null);
    return lookup;
  }

  /** Completes when a provider is recalled, or an absent one has come: it is time for the next. */
  CompletableFuture<Boolean> stale() {
    return stale;
  }

  /** Credits the providers with a unit of work, which is how a swap is seen to have worked. */
  void count(boolean success) {
    leases.forEach(success ? Lease::completed : Lease::failed);
  }

  @Override
  public void close() {
    stale.complete(true);
    closeRest();
  }

  private void closeRest() {
    Runnable step = undo.poll();
    if (step != null) {
      try {
        step.run();
      } finally {
        closeRest();
      }
    }
  }

  private <T> @Nullable T lease(
      Providers<T> providers, Predicate<Provider<T>> wanted, String what) {
    CompletableFuture<Lease<T>> coming = providers.leaseAsync(wanted);
    undo.push(() -> coming.cancel(false));
    var _ = coming.thenAccept(lease -> lease.onRecall(() -> stale.complete(true)));
    if (coming.isDone()) {
      Lease<T> lease = coming.join();
      leases.add(lease);
      undo.push(lease::close);
      return lease.get();
    }
    plan.meter().trouble("waiting for " + what);
    var _ =
        coming.thenAccept(lease -> {
          lease.close();
          stale.complete(true);
        });
    return null;
  }
}
