package dev.thaw.lookup.table;

import static com.google.api.core.ApiFutures.immediateFailedFuture;
import static com.google.api.core.ApiFutures.immediateFuture;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.google.api.core.ApiFuture;
import com.google.api.core.ApiFutures;
import com.google.api.core.SettableApiFuture;
import dev.thaw.lookup.table.AsyncLookupRetries.RowConverter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;

/** What the static method and the service both promise. */
abstract class LookupContract {
  static final RowConverter<Integer> ROWS =
      n -> n == null ? List.of() : List.of(GenericRowData.of(n));

  @SuppressWarnings("StaticAssignmentOfThrowable") // Known by its identity, and cheap to repeat.
  static final Exception BLIP = new IOException("blip");

  private static final Predicate<Throwable> ALWAYS = Throwable.class::isInstance;

  private final List<SettableApiFuture<Integer>> reads = new ArrayList<>();
  private final AtomicInteger count = new AtomicInteger();

  abstract <T> CompletableFuture<Collection<RowData>> lookup(
      Supplier<ApiFuture<T>> read,
      RowConverter<T> converter,
      Predicate<Throwable> isRetryable,
      int maxRetries);

  @Test
  void startsOneReadAndConvertsItsValueToRows() {
    var result = lookup(this::pending, ROWS, ALWAYS, 3);
    assertThat(result).isNotDone();
    reads.getFirst().set(7);
    assertThat(result).isCompletedWithValue(List.of(GenericRowData.of(7)));
    assertThat(reads).hasSize(1);
  }

  @Test
  void aNullValueReachesTheConverter() {
    assertThat(lookup(() -> immediateFuture(null), ROWS, ALWAYS, 0))
        .isCompletedWithValue(List.of());
  }

  @Test
  void retriesComeOnTopOfTheFirstAttemptAndEndInTheLastFailure() {
    var result =
        lookup(
            () -> immediateFailedFuture(new IOException("no. " + count.incrementAndGet())),
            ROWS,
            ALWAYS,
            2);
    assertThat(result.exceptionNow()).isInstanceOf(IOException.class).hasMessage("no. 3");
  }

  @Test
  void noRetriesMeansOneRead() {
    assertThat(lookup(this::failing, ROWS, ALWAYS, 0).exceptionNow()).isSameAs(BLIP);
    assertThat(count).hasValue(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> lookup(this::failing, ROWS, ALWAYS, -1).join());
  }

  @Test
  void thePredicateSeesTheBareFailureAndDecides() {
    Exception lasting = new IllegalStateException();
    var result = lookup(this::pending, ROWS, BLIP::equals, 9);
    reads.getLast().setException(BLIP);
    reads.getLast().setException(lasting);
    assertThat(result.exceptionNow()).isSameAs(lasting);
    assertThat(reads).hasSize(2);
  }

  @Test
  void aReadThatThrowsIsAFailedRead() {
    Supplier<ApiFuture<Integer>> read =
        () -> {
          if (count.incrementAndGet() < 3) {
            throw new IllegalStateException();
          }
          return immediateFuture(7);
        };
    assertThat(lookup(read, ROWS, IllegalStateException.class::isInstance, 2).resultNow())
        .hasSize(1);
  }

  @Test
  void aCheckedConversionFailureIsFinal() {
    var result =
        lookup(
            this::pending,
            _ -> {
              throw BLIP;
            },
            ALWAYS,
            9);
    reads.getFirst().set(7);
    assertThat(result.exceptionNow()).isSameAs(BLIP);
    assertThat(reads).hasSize(1);
  }

  @Test
  void callbacksRunOnTheThreadThatEndsTheRead() throws InterruptedException {
    List<Thread> seen = new ArrayList<>();
    var result =
        lookup(
            this::pending,
            _ -> seen.add(Thread.currentThread()) ? List.of() : null,
            _ -> seen.add(Thread.currentThread()),
            1);
    Thread client =
        Thread.ofPlatform()
            .start(() -> {
              reads.getLast().setException(BLIP);
              reads.getLast().set(7);
            });
    client.join();
    assertThat(seen).containsExactly(client, client);
    assertThat(result).isCompleted();
  }

  @Test
  void aMillionImmediateFailuresDoNotGrowTheStack() {
    int failures = 1_000_000;
    List<Long> depths = new ArrayList<>();
    Supplier<ApiFuture<Integer>> read =
        () -> {
          int attempt = count.getAndIncrement();
          if (attempt % (failures / 4) == 0) {
            depths.add(StackWalker.getInstance().walk(frames -> frames.count()));
          }
          return attempt < failures ? immediateFailedFuture(BLIP) : immediateFuture(7);
        };
    // On a thread of its own, whose short stack makes each ExecutionException cheap.
    var result =
        CompletableFuture.supplyAsync(() -> lookup(read, ROWS, ALWAYS, failures).resultNow());
    assertThat(result.join()).hasSize(1);
    assertThat(depths).hasSize(5).containsOnly(depths.getFirst());
  }

  @Test
  void failuresThatRaceOnAnotherThreadAreEachRetriedOnce() throws Exception {
    try (ExecutorService client = Executors.newFixedThreadPool(2)) {
      Supplier<ApiFuture<Integer>> read =
          () -> {
            count.incrementAndGet();
            SettableApiFuture<Integer> reply = SettableApiFuture.create();
            client.execute(() -> reply.setException(BLIP));
            return reply;
          };
      assertThat(lookup(read, ROWS, ALWAYS, 10_000).handle((_, e) -> e).get(60, SECONDS))
          .isSameAs(BLIP);
    }
    assertThat(count).hasValue(10_001);
  }

  @Test
  void eachCallHasItsOwnBudgetAndResult() {
    var first = lookup(this::pending, ROWS, ALWAYS, 1);
    var second = lookup(this::pending, ROWS, ALWAYS, 1);
    reads.get(0).setException(BLIP);
    reads.get(2).setException(BLIP);
    reads.get(1).setException(BLIP);
    reads.get(3).set(7);
    assertThat(first).isCompletedExceptionally();
    assertThat(second.resultNow()).hasSize(1);
  }

  @Test
  void cancellingStopsRetriesAndLeavesTheReadAlone() {
    lookup(this::pending, ROWS, ALWAYS, 9).cancel(true);
    assertThat(reads.getFirst().isCancelled()).isFalse();
    reads.getFirst().setException(BLIP);
    assertThat(reads).hasSize(1);
  }

  @Test
  void aCancelDuringTheVerdictStopsTheRetry() {
    List<CompletableFuture<?>> result = new ArrayList<>();
    result.add(lookup(this::pending, ROWS, _ -> result.getFirst().cancel(false), 9));
    reads.getFirst().setException(BLIP);
    assertThat(reads).hasSize(1);
  }

  @Test
  void aReadThatItsClientCancelledIsAFailure() {
    Supplier<ApiFuture<Integer>> read =
        () ->
            count.incrementAndGet() == 1
                ? ApiFutures.immediateCancelledFuture()
                : immediateFuture(7);
    assertThat(lookup(read, ROWS, CancellationException.class::isInstance, 1).resultNow())
        .hasSize(1);
  }

  @Test
  void completesWhateverTheCallersCodeDoes() {
    Error broken = new AssertionError();
    Exception failure = new IOException();
    assertThat(
            lookup(
                    () -> immediateFailedFuture(failure),
                    ROWS,
                    _ -> {
                      throw broken;
                    },
                    1)
                .exceptionNow())
        .isSameAs(failure)
        .hasSuppressedException(broken);
    assertThat(lookup(() -> null, ROWS, _ -> false, 1).exceptionNow())
        .hasMessage("The read gave no future");
    assertThat(
            lookup(
                    () -> {
                      throw broken;
                    },
                    ROWS,
                    _ -> false,
                    1)
                .exceptionNow())
        .isSameAs(broken);
    assertThat(
            lookup(
                    () -> immediateFuture(7),
                    _ -> {
                      throw broken;
                    },
                    ALWAYS,
                    1)
                .exceptionNow())
        .isSameAs(broken);
  }

  @Test
  void anInterruptedThreadStillGetsItsRowsAndKeepsItsInterrupt() {
    var result = lookup(this::pending, ROWS, ALWAYS, 0);
    Thread.currentThread().interrupt();
    reads.getFirst().set(7);
    assertThat(Thread.interrupted()).isTrue();
    assertThat(result.resultNow()).hasSize(1);
  }

  private ApiFuture<Integer> pending() {
    reads.add(SettableApiFuture.create());
    return reads.getLast();
  }

  private ApiFuture<Integer> failing() {
    count.incrementAndGet();
    return immediateFailedFuture(BLIP);
  }
}
