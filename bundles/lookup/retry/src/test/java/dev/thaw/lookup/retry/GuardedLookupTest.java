package dev.thaw.lookup.retry;

import static dev.thaw.lookup.retry.EchoStore.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.lookup.Attempt;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupFailure;
import dev.thaw.lookup.LookupFailure.Kind;
import dev.thaw.lookup.LookupMeter;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The policies, on a fake clock. */
class GuardedLookupTest {
  @SuppressWarnings("StaticAssignmentOfThrowable") // Known by its identity, and cheap to repeat.
  private static final IOException BLIP = new IOException("blip");

  private final FakeScheduler clock = new FakeScheduler();
  private final EchoStore store = new EchoStore();
  private final List<Long> times = new ArrayList<>();
  private final List<Integer> sizes = new ArrayList<>();
  private final List<Attempt> attempts = new ArrayList<>();
  private RetryClassifier classifier = failure -> Verdict.retryIf(failure instanceof IOException);
  private int failures;

  @Test
  void anIdleStoreIsReadWithNoWait() {
    var found = open(Map.of()).get(Key.of("7"));
    clock.pass(0);
    assertThat(found).isCompletedWithValue(rows(7));
  }

  @Test
  void backoffDoublesUpToItsLimitAndIsJittered() {
    failures = 6;
    var found = open(Map.of("backoff", "100ms")).get(Key.of(7));
    clock.pass(5_000);
    assertThat(times).containsExactly(0L, 50L, 150L, 350L, 750L, 1_250L, 1_750L);
    assertThat(found).isCompletedWithValue(rows(7));
  }

  @Test
  void theServersHintWins() {
    classifier = _ -> Verdict.retryAfter(Optional.of(Duration.ofSeconds(3)));
    failures = 1;
    var _ = open(Map.of()).get(Key.of(7));
    clock.pass(5_000);
    assertThat(times).containsExactly(0L, 3_000L);
    assertThat(attempts).extracting(Attempt::retryIn).contains(Optional.of(Duration.ofSeconds(3)));
  }

  @Test
  void aDelayThatWouldOutlastTheDeadlineEndsTheLookupAtOnce() {
    classifier = _ -> Verdict.retryAfter(Optional.of(Duration.ofDays(1L << 30)));
    failures = 1;
    var found = open(Map.of()).get(Key.of(7));
    clock.pass(0);
    assertThat(failure(found).kind()).isEqualTo(Kind.UNAVAILABLE);
  }

  @Test
  void theDeadlineEndsALookupWithItsLastCauseAndItsAttempts() {
    failures = Integer.MAX_VALUE;
    Lookup lookup = open(Map.of());
    var found = lookup.get(Key.of(7));
    clock.pass(58_000);
    assertThat(found).isNotDone();
    clock.pass(2_000);
    assertThat(failure(found))
        .hasMessage("Cannot read from echo after " + times.size() + " attempts: blip")
        .hasCause(BLIP);
    assertThat(lookup.stats().giveUps()).isOne();
    int made = times.size();
    clock.pass(60_000);
    assertThat(times).hasSize(made);
  }

  @Test
  void withNoDeadlineAnOutageOfHoursIsWaitedOut() {
    failures = 10_000;
    Lookup lookup = open(Map.of("deadline", "0"));
    var found = lookup.get(Key.of(7));
    clock.pass(3_600_000);
    assertThat(lookup.stats().trouble()).contains("retrying echo: blip");
    clock.pass(36_000_000);
    assertThat(found).isCompletedWithValue(rows(7));
  }

  @Test
  void aReadIsInterruptedAtItsTimeLimitAndTriedAgain() {
    var found = open(Map.of()).get(Key.of(7));
    List<Boolean> interrupts = new ArrayList<>();
    store.hook =
        (_, _) -> {
          store.hook = (_, _) -> {};
          clock.pass(9_999);
          interrupts.add(Thread.interrupted());
          clock.pass(1);
          interrupts.add(Thread.interrupted());
          throw new InterruptedException();
        };
    clock.pass(20_000);
    assertThat(interrupts).containsExactly(false, true);
    assertThat(found).isCompletedWithValue(rows(7));
  }

  @Test
  void aLastingFailureIsNotRetriedAndIsNoMiss() {
    classifier = _ -> Verdict.fail();
    failures = 1;
    var found = open(Map.of()).get(Key.of(-1));
    clock.pass(5_000);
    assertThat(failure(found)).hasMessage("Cannot read from echo: blip");
    assertThat(times).hasSize(1);
  }

  @Test
  void aClassifierThatThrowsFailsTheLookup() {
    classifier =
        _ -> {
          throw new AssertionError();
        };
    failures = 1;
    var found = open(Map.of()).get(Key.of(7));
    clock.pass(0);
    assertThat(failure(found).kind()).isEqualTo(Kind.REFUSED);
  }

  @Test
  void callersOfOneKeyShareAReadAndOnesCancelLeavesTheOthers() {
    failures = 1;
    Lookup lookup = open(Map.of());
    var impatient = lookup.get(Key.of(7));
    var patient = lookup.get(Key.of("7.0"));
    clock.pass(0);
    impatient.cancel(false);
    clock.pass(100);
    assertThat(patient).isCompletedWithValue(rows(7));
    assertThat(sizes).containsExactly(1, 1);
  }

  @Test
  void theLastCancelStopsTheRetries() {
    failures = 1;
    var found = open(Map.of()).get(Key.of(7));
    clock.pass(0);
    found.cancel(false);
    clock.pass(5_000);
    assertThat(times).hasSize(1);
  }

  @Test
  void aCallerThatJoinsLateHasADeadlineOfItsOwn() {
    failures = Integer.MAX_VALUE;
    Lookup lookup = open(Map.of("deadline", "10s"));
    var early = lookup.get(Key.of(7));
    clock.pass(9_000);
    var late = lookup.get(Key.of(7));
    clock.pass(2_000);
    failures = 0;
    clock.pass(2_000);
    assertThat(early).isCompletedExceptionally();
    assertThat(late).isCompletedWithValue(rows(7));
  }

  @Test
  void keysAreBatchedWithinTheStoresLimit() {
    var found = ask(open(Map.of()), 250);
    clock.pass(0);
    assertThat(sizes).containsExactly(100, 100, 50);
    assertThat(found.getLast()).isCompletedWithValue(rows(249));
  }

  @Test
  void onlyTheKeysThatFailedAreRetried() {
    var found = ask(open(Map.of()), 4);
    EchoStore.Hook counting = store.hook;
    store.hook =
        (_, answers) -> {
          store.hook = counting;
          answers.accept(0, rows(0));
          answers.reject(1, new IllegalStateException("bad row"));
          throw BLIP;
        };
    clock.pass(100);
    assertThat(sizes).containsExactly(2);
    assertThat(failure(found.get(1))).hasMessage("Cannot look up '1' in echo: bad row");
    assertThat(found.get(3)).isCompletedWithValue(rows(3));
  }

  @Test
  void readsInFlightAreBounded() {
    var found = ask(open(Map.of("concurrency", "3", "batch", "1")), 10);
    int[] inFlight = {0};
    store.hook =
        (_, _) -> {
          sizes.add(++inFlight[0]);
          clock.pass(1);
          inFlight[0]--;
        };
    clock.pass(100);
    assertThat(sizes).hasSize(10).contains(3).doesNotContain(4);
    assertThat(found).allMatch(CompletableFuture::isDone);
  }

  @Test
  void anOutageSpendsTheBudgetAndThenAddsNothingUntilItEnds() {
    failures = Integer.MAX_VALUE;
    Lookup lookup = open(Map.of());
    List<CompletableFuture<?>> found = new ArrayList<>();
    for (int id = 0; id < 1_000; id++) {
      found.add(lookup.get(Key.of(id)));
      clock.pass(10);
    }
    assertThat(times).hasSize(1_000 + 20);
    clock.pass(5_000);
    assertThat(sizes.subList(1_020, sizes.size())).as("probes").containsExactly(1, 1, 1, 1, 1);
    failures = 0;
    clock.pass(1_000);
    assertThat(found).allMatch(rows -> rows.isDone() && !rows.isCompletedExceptionally());
  }

  @Test
  void aSlowReadIsHedgedOnlyIfAsked() {
    for (boolean hedge : List.of(false, true)) {
      Lookup lookup = open(Map.of("hedge", String.valueOf(hedge)));
      store.hook = (_, _) -> clock.pass(1);
      for (int id = 0; id < HedgeDelay.WINDOW; id++) {
        var _ = lookup.get(Key.of(id));
        clock.pass(0);
      }
      store.hook =
          (_, _) -> {
            store.hook = (_, _) -> clock.pass(1);
            clock.pass(200);
          };
      long start = clock.milliseconds();
      var took = lookup.get(Key.of(7)).thenApply(_ -> clock.milliseconds() - start);
      clock.pass(0);
      assertThat(took).isCompletedWithValue(hedge ? 2L : 200L);
      assertThat(lookup.stats().hedges()).isEqualTo(hedge ? 1 : 0);
    }
  }

  @Test
  void theCacheKeepsRowsAndMissesForTheirLifetimeAndIsOffByDefault() {
    for (Map<String, String> settings : List.of(Map.<String, String>of(), Map.of("cache", "10"))) {
      Lookup lookup = open(settings);
      for (long pause : new long[] {59_000, 2_000, 0}) {
        var found = List.of(lookup.get(Key.of(7)), lookup.get(Key.of(-7)));
        clock.pass(pause);
        assertThat(found)
            .extracting(CompletableFuture::resultNow)
            .containsExactly(rows(7), rows(-7));
      }
      assertThat(lookup.stats().cached()).isEqualTo(settings.isEmpty() ? 0 : 2);
      assertThat(lookup.stats().misses()).isEqualTo(3);
    }
  }

  @Test
  void closingFailsWhatIsUnderWayAndWhatComesLater() {
    Lookup lookup = open(Map.of());
    var found = lookup.get(Key.of(7));
    lookup.close();
    assertThat(failure(found).kind()).isEqualTo(Kind.CLOSED);
    assertThat(failure(lookup.get(Key.of(8))).kind()).isEqualTo(Kind.CLOSED);
  }

  @Test
  void aSettingThatWouldStopAllReadsIsRefused() {
    assertThatThrownBy(() -> open(Map.of("concurrency", "0")))
        .hasMessage("The setting concurrency must be more than 0.");
  }

  private Lookup open(Map<String, String> settings) {
    store.hook =
        (keys, _) -> {
          times.add(clock.milliseconds());
          sizes.add(keys.size());
          if (failures > 0) {
            failures--;
            throw BLIP;
          }
        };
    Policy policy = Policy.of(Settings.of(settings));
    Lookup lookup =
        new GuardedLookup(
            store, new Context(policy, classifier, new LookupMeter("echo", attempts::add), clock));
    var _ = lookup.layout();
    clock.pass(0);
    return lookup;
  }

  private static List<CompletableFuture<List<Map<String, Object>>>> ask(Lookup lookup, int keys) {
    return IntStream.range(0, keys).mapToObj(id -> lookup.get(Key.of(id))).toList();
  }

  private static LookupFailure failure(CompletableFuture<?> lookup) {
    return (LookupFailure) lookup.exceptionNow();
  }
}
