package dev.thaw.itest.bench.lookup;

import dev.thaw.base.Settings;
import dev.thaw.itest.lookup.HookedStores;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupStats;
import dev.thaw.lookup.Lookups;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Batching and hedging on a table whose row 7 has the name "p7". Every answer is checked. */
record StoreBench(String name, StoreFactory stores, Map<String, String> settings, int rows) {
  /** Reads the name of one id, for one thread. */
  interface PointReader {
    String name(int id) throws Exception;
  }

  private static final int CONCURRENCY = 8;
  private static final int AHEAD = 8_192;
  private static final int WARM_UPS = 2;
  private static final int ROUNDS = 3;
  private static final int HEDGE_CALLERS = 4;
  private static final int HEDGE_LOOKUPS = 5_000;

  /** The store's own reads, with nothing in front of them. */
  Callable<PointReader> withoutRetries() throws Exception {
    Store.Table table = stores.open(Settings.of(settings)).describe();
    return () ->
        id -> {
          List<Map<String, @Nullable Object>> found = new ArrayList<>();
          table.read(
              List.of(Key.of((long) id)),
              new Store.Answers() {
                @Override
                public void accept(int index, List<Map<String, @Nullable Object>> rows) {
                  found.addAll(rows);
                }

                @Override
                public void reject(int index, Exception reason) {
                  throw new IllegalStateException(reason);
                }
              });
          return nameIn(found);
        };
  }

  void batching(Callable<PointReader> baseline) throws Exception {
    List<PointReader> readers = new ArrayList<>();
    for (int i = 0; i < CONCURRENCY; i++) {
      readers.add(baseline.call());
    }
    double[] single = new double[WARM_UPS + ROUNDS];
    double[] batched = new double[WARM_UPS + ROUNDS];
    try (Lookup lookup = Lookups.load().open(name, Settings.of(settings))) {
      for (int round = 0; round < single.length; round++) {
        single[round] = rate(() -> oneByOne(readers, rows / 5));
        batched[round] = rate(() -> ahead(lookup));
      }
    }
    System.out.printf(
        "%s, %d reads in flight: one read per key %,.0f keys/s, Thaw %,.0f keys/s, %.1fx%n",
        name, CONCURRENCY, median(single), median(batched), median(batched) / median(single));
  }

  void hedging() throws Exception {
    LookupStats plain = withSlowReads(false);
    LookupStats hedged = withSlowReads(true);
    System.out.printf(
        "%s, 2%% of reads slowed by 200 ms: p99 %.1f ms, hedged %.1f ms, %.1fx, for %.1f%% more reads%n",
        name,
        (double) plain.p99().toNanos() / 1e6,
        (double) hedged.p99().toNanos() / 1e6,
        (double) plain.p99().toNanos() / (double) hedged.p99().toNanos(),
        100.0 * (double) (hedged.reads() - plain.reads()) / (double) plain.reads());
  }

  /** One key to a read, so that the two runs' reads can be compared. */
  private LookupStats withSlowReads(boolean hedge) throws Exception {
    Random random = new Random(1);
    Lookups slowed =
        new HookedStores(
                stores,
                () -> {
                  if (random.nextDouble() < 0.02) {
                    Thread.sleep(200);
                  }
                })
            .as(name);
    Settings options = Settings.of(settings).with("hedge", "" + hedge).with("batch", "1");
    try (Lookup lookup = slowed.open(name, options)) {
      PointReader caller = id -> nameIn(lookup.get(Key.of(id)).get());
      oneByOne(Collections.nCopies(HEDGE_CALLERS, caller), HEDGE_LOOKUPS);
      return lookup.stats();
    }
  }

  private int oneByOne(List<PointReader> readers, int count) throws Exception {
    AtomicInteger next = new AtomicInteger();
    try (ExecutorService threads = Executors.newCachedThreadPool()) {
      List<Future<?>> work = new ArrayList<>();
      for (PointReader reader : readers) {
        work.add(
            threads.submit(() -> {
              for (int i = next.getAndIncrement(); i < count; i = next.getAndIncrement()) {
                check(i, reader.name(id(i)));
              }
              return count;
            }));
      }
      for (Future<?> thread : work) {
        thread.get();
      }
    }
    return count;
  }

  private int ahead(Lookup lookup) {
    Deque<CompletableFuture<List<Map<String, @Nullable Object>>>> asked = new ArrayDeque<>();
    for (int i = 0; i < rows + AHEAD; i++) {
      if (i < rows) {
        asked.add(lookup.get(Key.of(id(i))));
      }
      if (i >= AHEAD) {
        check(i - AHEAD, nameIn(asked.remove().join()));
      }
    }
    return rows;
  }

  /** Each id once, scattered over the table. */
  private int id(int index) {
    return (int) (index * 7_919L % rows);
  }

  private void check(int index, String found) {
    if (!found.equals("p" + id(index))) {
      throw new IllegalStateException("Key " + id(index) + " gave " + found);
    }
  }

  private static String nameIn(List<Map<String, @Nullable Object>> rows) {
    return String.valueOf(rows.getFirst().get("name"));
  }

  private static double rate(Callable<Integer> work) throws Exception {
    long start = System.nanoTime();
    return work.call() * 1e9 / (double) (System.nanoTime() - start);
  }

  private static double median(double[] rates) {
    return Arrays.stream(rates).skip(WARM_UPS).sorted().toArray()[ROUNDS / 2];
  }
}
