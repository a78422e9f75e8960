package dev.thaw.swap;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The providers of one kind of service, which may come and go while they are in use. A component
 * feeds it from a dynamic, greedy, multiple reference; a plain program calls {@link #load}.
 * Thread-safe.
 */
public final class Providers<T> {
  private static final Duration DRAIN_LIMIT = Duration.ofSeconds(30);

  private record Waiter<T>(Predicate<Provider<T>> wanted, CompletableFuture<Lease<T>> lease) {}

  private final String kind;
  private final Duration drainLimit;
  private final List<Waiter<T>> waiters = new CopyOnWriteArrayList<>();
  private volatile List<Binding<T>> bestFirst = List.of();

  /** No providers yet of a {@code kind}, which is a word for messages such as "sink". */
  public Providers(String kind) {
    this(kind, DRAIN_LIMIT);
  }

  /** The same, with the time that {@link #unbind} waits for leases before it revokes them. */
  public Providers(String kind, Duration drainLimit) {
    this.kind = kind;
    this.drainLimit = drainLimit;
  }

  /** The given providers, each named and ranked by its {@link Provided} annotation. */
  public static <T> Providers<T> of(String kind, Iterable<? extends T> services) {
    Providers<T> providers = new Providers<>(kind);
    services.forEach(providers::bind);
    return providers;
  }

  /** The providers that {@link ServiceLoader} finds on an ordinary class path. */
  public static <T> Providers<T> load(String kind, Class<T> type) {
    return of(kind, ServiceLoader.load(type, type.getClassLoader()));
  }

  /** Selects the providers with a name. */
  public static <T> Predicate<Provider<T>> named(String name) {
    return provider -> provider.name().equalsIgnoreCase(name);
  }

  /** Adds a provider that is named and ranked by its {@link Provided} annotation. */
  public void bind(T service) {
    Provided provided = service.getClass().getAnnotation(Provided.class);
    bind(
        service,
        provided == null
            ? Map.of()
            : Map.of("service.name", provided.name(), "service.ranking", provided.ranking()));
  }

  /** Adds a provider, and recalls the leases on lower-ranked ones of its name. */
  public void bind(T service, Map<String, ?> properties) {
    String name =
        properties.get("service.name") instanceof String text ? text : service.getClass().getName();
    int ranking = properties.get("service.ranking") instanceof Integer rank ? rank : 0;
    long bundleId = properties.get("service.bundleid") instanceof Long id ? id : -1;
    synchronized (this) {
      List<Binding<T>> all = new ArrayList<>(bestFirst);
      all.add(new Binding<>(new Provider<>(service, name, ranking), bundleId));
      all.sort(Comparator.comparingInt((Binding<T> b) -> b.provider().ranking()).reversed());
      bestFirst = List.copyOf(all);
    }
    for (Binding<T> other : bestFirst) {
      if (other.provider().name().equalsIgnoreCase(name) && other.provider().ranking() < ranking) {
        other.recall();
      }
    }
    waiters.forEach(this::serve);
  }

  /** Removes a provider. Returns when its leases are back or, at the time limit, revoked. */
  @SuppressWarnings("ReferenceEquality") // Two equal services are still two registrations.
  public void unbind(T service) {
    List<Binding<T>> leaving;
    synchronized (this) {
      leaving = bestFirst.stream().filter(b -> b.provider().service() == service).toList();
      bestFirst = bestFirst.stream().filter(b -> !leaving.contains(b)).toList();
    }
    leaving.forEach(binding -> binding.drain(drainLimit));
  }

  /** A lease on the best of the wanted providers, if there is one now. */
  public Optional<Lease<T>> tryLease(Predicate<Provider<T>> wanted) {
    for (Binding<T> binding : bestFirst) {
      Lease<T> lease = wanted.test(binding.provider()) ? binding.lease() : null;
      if (lease != null) {
        return Optional.of(lease);
      }
    }
    return Optional.empty();
  }

  /** A lease as soon as a wanted provider is there. Cancel the future to stop waiting. */
  public CompletableFuture<Lease<T>> leaseAsync(Predicate<Provider<T>> wanted) {
    Optional<Lease<T>> now = tryLease(wanted);
    if (now.isPresent()) {
      return CompletableFuture.completedFuture(now.get());
    }
    Waiter<T> waiter = new Waiter<>(wanted, new CompletableFuture<>());
    waiters.add(waiter);
    var _ = waiter.lease().handle((_, _) -> waiters.remove(waiter));
    serve(waiter);
    return waiter.lease();
  }

  /** A lease on the best of the wanted providers, for as long as it takes one to come. */
  public Lease<T> lease(Predicate<Provider<T>> wanted) throws InterruptedException {
    return lease(wanted, ChronoUnit.FOREVER.getDuration()).orElseThrow();
  }

  /** A lease on the best of the wanted providers, if one comes within a time limit. */
  public Optional<Lease<T>> lease(Predicate<Provider<T>> wanted, Duration limit)
      throws InterruptedException {
    CompletableFuture<Lease<T>> lease = leaseAsync(wanted);
    try {
      return Optional.of(lease.get(TimeUnit.NANOSECONDS.convert(limit), TimeUnit.NANOSECONDS));
    } catch (TimeoutException _) {
      return lease.cancel(false) ? Optional.empty() : Optional.of(lease.join());
    } catch (InterruptedException e) {
      if (!lease.cancel(false)) {
        lease.join().close();
      }
      throw e;
    } catch (ExecutionException e) {
      throw new IllegalStateException("Nothing fails a lease", e);
    }
  }

  /** Does one repeatable unit of work, and does it again if its provider left in the middle. */
  public <R extends @Nullable Object> R call(Predicate<Provider<T>> wanted, Function<T, R> unit)
      throws InterruptedException {
    while (true) {
      try (Lease<T> lease = lease(wanted)) {
        try {
          R result = unit.apply(lease.get());
          lease.completed();
          return result;
        } catch (RuntimeException | LinkageError e) {
          if (!lease.isRevoked()) {
            lease.failed();
            throw e;
          }
        }
      }
    }
  }

  /** Whether a user is waiting for a provider to come. */
  public boolean isAwaited() {
    return !waiters.isEmpty();
  }

  /** The names that are provided now, in alphabetical order. */
  public List<String> names() {
    return bestFirst.stream().map(b -> b.provider().name()).distinct().sorted().toList();
  }

  /** The providers, best first. */
  public List<ProviderStatus> status() {
    return bestFirst.stream().map(binding -> binding.status(kind)).toList();
  }

  private void serve(Waiter<T> waiter) {
    tryLease(waiter.wanted())
        .ifPresent(lease -> {
          if (!waiter.lease().complete(lease)) {
            lease.close();
          }
        });
  }
}
