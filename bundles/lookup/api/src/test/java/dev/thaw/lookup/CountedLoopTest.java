package dev.thaw.lookup;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.concurrent.CompletableFuture.failedFuture;
import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CountedLoopTest {
  private static final int RACES = Integer.getInteger("thaw.races", 20_000);

  @SuppressWarnings("StaticAssignmentOfThrowable") // Known by its identity, and cheap to repeat.
  private static final Exception BLIP = new IOException("blip");

  @Test
  void aMillionImmediateFailuresDoNotOverflowTheStack() {
    AtomicInteger count = new AtomicInteger();
    CompletableFuture<Integer> result =
        CountedLoop.call(
            () -> count.incrementAndGet() <= 1_000_000 ? failedFuture(BLIP) : completedFuture(7),
            BLIP::equals,
            Integer.MAX_VALUE);
    assertThat(result).isCompletedWithValue(7);
  }

  @Test
  void aDependentStagesFailureIsUnwrapped() {
    CompletableFuture<Integer> source = new CompletableFuture<>();
    CompletableFuture<Integer> result =
        CountedLoop.call(() -> source.thenApply(n -> n), BLIP::equals, 1);
    source.completeExceptionally(BLIP);
    assertThat(result.handle((_, failure) -> failure)).isCompletedWithValue(BLIP);
  }

  @Test
  void racingCompletionsCancelsAndTimeLimitsLeaveNoFutureOpenAndStartNoLateRead() throws Exception {
    Random random = new Random(1);
    List<Race> races = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      for (int i = 0; i < RACES; i++) {
        Race race = new Race(threads, random.nextInt(12));
        race.result = CountedLoop.call(race::read, _ -> true, 8);
        switch (i % 3) {
          case 0 -> threads.execute(() -> race.result.cancel(false));
          case 1 -> race.result = race.result.orTimeout(random.nextInt(100), MICROSECONDS);
          default -> {}
        }
        races.add(race);
      }
      for (Race race : races) {
        race.result.handle((_, _) -> true).get(60, SECONDS);
      }
    }
    assertThat(races).noneMatch(race -> race.broken);
    assertThat(races).anyMatch(race -> race.endSeen);
  }

  /** A read that fails after the result was seen to be done must be the last. */
  private static final class Race {
    private final Executor threads;
    private final int failures;
    private final AtomicInteger started = new AtomicInteger();
    private final AtomicInteger open = new AtomicInteger();
    volatile CompletableFuture<Integer> result;
    volatile boolean endSeen;
    volatile boolean broken;

    Race(Executor threads, int failures) {
      this.threads = threads;
      this.failures = failures;
    }

    CompletableFuture<Integer> read() {
      int attempt = started.incrementAndGet();
      if (open.incrementAndGet() > 1 || endSeen || attempt > 9) {
        broken = true;
      }
      CompletableFuture<Integer> reply = new CompletableFuture<>();
      Executor where = attempt % 3 == 0 ? Runnable::run : threads;
      where.execute(() -> {
        endSeen = result != null && result.isDone();
        open.decrementAndGet();
        var _ = attempt > failures ? reply.complete(7) : reply.completeExceptionally(BLIP);
      });
      return reply;
    }
  }
}
