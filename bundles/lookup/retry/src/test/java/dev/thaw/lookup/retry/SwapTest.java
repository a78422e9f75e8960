package dev.thaw.lookup.retry;

import static dev.thaw.lookup.retry.EchoStore.rows;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupFailure;
import dev.thaw.lookup.Lookups;
import dev.thaw.lookup.Retries;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import dev.thaw.lookup.Verdict;
import dev.thaw.swap.Provided;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.Providers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** The whole stack on real threads, with providers that come and go. */
@Timeout(120)
class SwapTest {
  private static final int RACES = Integer.getInteger("thaw.races", 20_000);

  @SuppressWarnings("StaticAssignmentOfThrowable") // Known by its identity, and cheap to repeat.
  private static final IOException BLIP = new IOException("blip");

  private final EchoStore store = new EchoStore();
  private final AtomicInteger opens = new AtomicInteger();
  private StoreFactory factory = new Echoes(this::opened);
  private RetryClassifier classifier = new Judge(Verdict.retry());
  private Retries policies = new StandardRetries();
  private final Providers<StoreFactory> stores = Providers.of("store", List.of(factory));
  private final Providers<RetryClassifier> classifiers =
      Providers.of("classifier", List.of(classifier));
  private final Providers<Retries> retries = Providers.of("retries", List.of(policies));
  private final Lookups lookups = Lookups.of(stores, classifiers, retries);

  @Test
  void aSwappedClassifierDecidesTheNextAttempt() throws Exception {
    store.hook =
        (_, _) -> {
          throw BLIP;
        };
    try (Lookup lookup = open(Map.of())) {
      var found = lookup.get(Key.of(7));
      classifiers.bind(
          new Judge(Verdict.fail()), Map.of("service.name", "echo", "service.ranking", 1));
      assertThat(outcome(found)).isEqualTo(LookupFailure.Kind.REFUSED);
    }
  }

  @Test
  void lookupsWaitForAnAbsentStoreAndThroughABrokenOne() throws Exception {
    try (Lookup lookup = open(Map.of())) {
      stores.unbind(factory);
      var found = lookup.get(Key.of(7));
      awaitTrouble(lookup, "waiting for a store named echo");
      StoreFactory broken =
          new Echoes(() -> {
            throw new NoClassDefFoundError("Driver");
          });
      stores.bind(broken);
      awaitTrouble(lookup, "the new echo lookup cannot open: Driver");
      assertThat(stores.status().getFirst().failed()).isOne();
      stores.unbind(broken);
      stores.bind(factory);
      assertThat(outcome(found)).isEqualTo(rows(7));
    }
  }

  @Test
  void aWrongSettingIsRefusedAndLeavesNoLease() {
    assertThatThrownBy(() -> open(Map.of("dedline", "1s")))
        .hasMessage("Unknown setting dedline. Did you mean deadline?");
    assertThat(stores.status()).extracting(ProviderStatus::leases).containsExactly(0);
    assertThat(lookups.stats()).isEmpty();
  }

  @Test
  void racingAnswersCancelsTimeLimitsAndSwapsLeaveNoFutureOpenAndNoAnswerWrong() throws Exception {
    Random random = new Random(1);
    store.hook =
        (_, _) -> {
          switch (random.nextInt(10)) {
            case 0, 1, 2 -> throw BLIP;
            case 3 -> Thread.sleep(random.nextInt(6));
            default -> {}
          }
        };
    List<CompletableFuture<List<Map<String, Object>>>> found = new ArrayList<>();
    try (Lookup lookup =
        open(
            Map.of(
                "timeout",
                "3ms",
                "deadline",
                "40ms",
                "backoff",
                "2ms",
                "batch",
                "8",
                "hedge",
                "true"))) {
      for (int i = 0; i < RACES; i++) {
        found.add(lookup.get(Key.of(i % 500 - 100)));
        if (i % 5 == 0) {
          found.get(Math.max(0, i - random.nextInt(50))).cancel(false);
        }
        if (i >= 200) {
          outcome(found.get(i - 200));
        }
        if (i % 1_000 == 0) {
          swap(i / 1_000 % 3);
        }
      }
      for (int i = 0; i < RACES; i++) {
        assertThat(outcome(found.get(i)))
            .isIn(rows(i % 500 - 100), "cancelled", LookupFailure.Kind.UNAVAILABLE);
      }
      assertThat(lookup.stats().lookups()).isPositive();
    }
    assertThat(store.closes).hasValue(opens.get());
    assertThat(retries.status()).extracting(ProviderStatus::leases).containsExactly(0);
  }

  private void swap(int which) {
    switch (which) {
      case 0 -> factory = replace(stores, factory, new Echoes(this::opened));
      case 1 -> classifier = replace(classifiers, classifier, new Judge(Verdict.retry()));
      default -> policies = replace(retries, policies, new StandardRetries());
    }
  }

  private static <T> T replace(Providers<T> providers, T old, T next) {
    providers.unbind(old);
    providers.bind(next);
    return next;
  }

  private Store opened() {
    opens.incrementAndGet();
    return store;
  }

  private Lookup open(Map<String, String> settings) {
    return lookups.open("echo", Settings.of(settings));
  }

  private static Object outcome(CompletableFuture<?> lookup) throws Exception {
    return lookup
        .<Object>handle((rows, failure) ->
            switch (failure) {
              case null -> rows;
              case LookupFailure known -> known.kind();
              default -> lookup.isCancelled() ? "cancelled" : failure;
            })
        .get(60, SECONDS);
  }

  private static void awaitTrouble(Lookup lookup, String words) throws InterruptedException {
    while (!lookup.stats().trouble().orElse("").equals(words)) {
      Thread.sleep(1);
    }
  }

  @Provided(name = "echo")
  private record Echoes(Supplier<Store> stores) implements StoreFactory {
    @Override
    public List<Setting> settings() {
      return List.of();
    }

    @Override
    public Store open(Settings settings) {
      return stores.get();
    }
  }

  @Provided(name = "echo")
  private record Judge(Verdict verdict) implements RetryClassifier {
    @Override
    public Verdict classify(Throwable failure) {
      return verdict;
    }
  }
}
