package dev.thaw.lookup.table;

import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.api.core.ApiFuture;
import com.google.api.core.ApiFutures;
import dev.thaw.lookup.LookupStats;
import dev.thaw.lookup.Verdict;
import dev.thaw.lookup.table.AsyncLookupRetries.RowConverter;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.junit.jupiter.api.Test;

class ClassifiedRetriesTest extends LookupContract {
  private static final Map<String, String> NAMED = Map.of("service.name", "shop");

  private final ClassifiedRetries service = new ClassifiedRetries();

  @Override
  <T> CompletableFuture<Collection<RowData>> lookup(
      Supplier<ApiFuture<T>> read,
      RowConverter<T> converter,
      Predicate<Throwable> isRetryable,
      int maxRetries) {
    return service.lookup(read, converter, isRetryable, maxRetries);
  }

  @Test
  void waitsForTheStoresClassifierAndCounts() {
    var found = service.lookup("shop", failingFirst(2), ROWS, 2);
    var lost = service.lookup("shop", failingFirst(2), ROWS, 1);
    assertThat(found).isNotDone();
    service.addClassifier(_ -> Verdict.retry(), NAMED);
    assertThat(found.resultNow()).hasSize(1);
    assertThat(lost.exceptionNow()).isSameAs(BLIP);
    assertThat(service.stats().getFirst())
        .extracting(
            LookupStats::store,
            LookupStats::lookups,
            LookupStats::attempts,
            LookupStats::retries,
            LookupStats::giveUps)
        .containsExactly("shop", 1L, 5L, 3L, 1L);
  }

  @Test
  void waitsOutAHint() throws Exception {
    Duration hint = Duration.ofMillis(30);
    service.addClassifier(_ -> Verdict.retryAfter(Optional.of(hint)), NAMED);
    assertThat(service.lookup("shop", failingFirst(1), ROWS, 1).get(60, SECONDS)).hasSize(1);
    assertThat(service.stats().getFirst().p50()).isGreaterThanOrEqualTo(hint);
  }

  private static Supplier<ApiFuture<Integer>> failingFirst(int failures) {
    AtomicInteger count = new AtomicInteger();
    return () ->
        count.getAndIncrement() < failures
            ? ApiFutures.immediateFailedFuture(BLIP)
            : ApiFutures.immediateFuture(7);
  }
}
