package dev.thaw.lookup.retry;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupFailure;
import dev.thaw.lookup.LookupFailure.Kind;
import dev.thaw.lookup.LookupStats;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.retry.Source.Found;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A store behind two readers: one finds its table, once, and the other reads the rows. */
final class GuardedLookup implements Lookup {
  private record Described(
      Layout layout, Store.Table table, Reader<List<Map<String, @Nullable Object>>> rows) {}

  private final Context context;
  private final Reader<Store.Table> tables;
  private final @Nullable Cache<Key, List<Map<String, @Nullable Object>>> cache;
  private volatile @Nullable Described described;
  private boolean closed;

  GuardedLookup(Store store, Context context) {
    this.context = context;
    this.tables =
        new Reader<>(
            (_, outcomes) -> outcomes.accept(0, new Found<>(store.describe())),
            1,
            context,
            (_, _) -> {});
    this.cache = context.policy().cacheSize() == 0 ? null : Caches.of(context);
  }

  @Override
  public CompletableFuture<Layout> layout() {
    CompletableFuture<Layout> result = new CompletableFuture<>();
    withTable(context.scheduler().now(), result, table -> result.complete(table.layout()));
    return result;
  }

  @Override
  public CompletableFuture<List<Map<String, @Nullable Object>>> get(Key key) {
    long start = context.scheduler().now();
    CompletableFuture<List<Map<String, @Nullable Object>>> result = new CompletableFuture<>();
    if (key.hasNull()) {
      answer(result, List.of(), start);
    } else {
      withTable(start, result, table -> read(table, key, start, result));
    }
    return result;
  }

  @Override
  public LookupStats stats() {
    return context.meter().stats();
  }

  @Override
  public void close() {
    Described open;
    synchronized (this) {
      closed = true;
      open = described;
    }
    tables.close();
    if (open != null) {
      open.rows().close();
    }
    context.scheduler().close();
  }

  private void withTable(long start, CompletableFuture<?> result, Consumer<Described> use) {
    Described known = described;
    if (known == null) {
      relay(tables.get(Key.of(), deadline(start)), result, table -> use.accept(adopt(table)));
    } else {
      use.accept(known);
    }
  }

  private synchronized Described adopt(Store.Table table) {
    if (closed) {
      throw LookupFailure.closed(context.meter().store());
    }
    Described known = described;
    if (known == null) {
      var rows =
          new Reader<List<Map<String, @Nullable Object>>>(
              new Rows(table),
              table.batchLimit(),
              context,
              cache == null ? (_, _) -> {} : cache::put);
      known = new Described(table.layout(), table, rows);
      described = known;
    }
    return known;
  }

  private void read(
      Described table,
      Key given,
      long start,
      CompletableFuture<List<Map<String, @Nullable Object>>> result) {
    Key key;
    try {
      key = KeyTypes.convert(given, table.layout().key());
    } catch (IllegalArgumentException e) {
      String message =
          "Cannot look up %s in %s: %s."
              .formatted(KeyTypes.shown(given), context.meter().store(), e.getMessage());
      giveUp(result, new LookupFailure(Kind.BAD_KEY, message, 0, null));
      return;
    }
    if (key == null || !table.table().canHold(key)) {
      answer(result, List.of(), start);
      return;
    }
    List<Map<String, @Nullable Object>> remembered = cache == null ? null : cache.getIfPresent(key);
    if (remembered == null) {
      relay(table.rows().get(key, deadline(start)), result, rows -> answer(result, rows, start));
    } else {
      context.meter().cached();
      answer(result, remembered, start);
    }
  }

  /** Passes a step's value or failure on, and the result's cancellation back. */
  private <T> void relay(CompletableFuture<T> step, CompletableFuture<?> result, Consumer<T> next) {
    var _ = result.handle((_, _) -> step.isDone() || step.cancel(false));
    var _ =
        step.handle((value, failure) -> {
          try {
            if (failure == null) {
              next.accept(value);
            } else {
              giveUp(result, failure);
            }
          } catch (RuntimeException | LinkageError e) {
            giveUp(result, e);
          }
          return true;
        });
  }

  private void answer(
      CompletableFuture<List<Map<String, @Nullable Object>>> result,
      List<Map<String, @Nullable Object>> rows,
      long start) {
    context.meter().answered(!rows.isEmpty(), context.scheduler().now() - start);
    result.complete(rows);
  }

  private void giveUp(CompletableFuture<?> result, Throwable failure) {
    if (failure instanceof LookupFailure known && known.kind() != Kind.CLOSED) {
      context.meter().gaveUp();
    }
    result.completeExceptionally(failure);
  }

  private long deadline(long start) {
    return start + context.policy().deadline();
  }

  /** A class of its own, so that Caffeine is loaded only when a cache is asked for. */
  private static final class Caches {
    static <V> Cache<Key, V> of(Context context) {
      return Caffeine.newBuilder()
          .maximumSize(context.policy().cacheSize())
          .expireAfterWrite(Duration.ofNanos(context.policy().cacheLifetime()))
          .ticker(context.scheduler()::now)
          .executor(Runnable::run)
          .build();
    }
  }
}
