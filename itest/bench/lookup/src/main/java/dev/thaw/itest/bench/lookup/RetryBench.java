package dev.thaw.itest.bench.lookup;

import com.google.api.core.ApiFuture;
import com.google.api.core.ApiFutureCallback;
import com.google.api.core.ApiFutures;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeExecutor;
import dev.failsafe.RetryPolicy;
import dev.thaw.lookup.CountedLoop;
import dev.thaw.lookup.table.AsyncLookupRetries;
import io.github.resilience4j.retry.Retry;
import io.github.resilience4j.retry.RetryConfig;
import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/**
 * The cost of one call whose reads are already complete. The peers are at their best: they are set
 * up once, wait for nothing, and never change threads. The "rows" variants start from Google's
 * futures and end in Flink's rows.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
// A small heap that is touched in advance: page faults would cost more than the calls.
@Fork(
    value = 1,
    jvmArgs = {"-Xms256m", "-Xmx256m", "-XX:+AlwaysPreTouch", "-XX:+UseParallelGC"})
@Warmup(iterations = 3, time = 300, timeUnit = TimeUnit.MILLISECONDS)
@Measurement(iterations = 5, time = 200, timeUnit = TimeUnit.MILLISECONDS)
@State(Scope.Thread)
// Each supplier is made once, outside what is measured, and JMH consumes the futures.
@SuppressWarnings({"UnnecessaryLambda", "FutureReturnValueIgnored"})
public class RetryBench {
  private static final int RETRIES = 3;

  @SuppressWarnings("StaticAssignmentOfThrowable") // Known by its identity, and cheap to repeat.
  private static final Exception BLIP = new IOException("blip");

  private static final Predicate<Throwable> RETRYABLE = IOException.class::isInstance;
  private static final Collection<RowData> ROWS = List.of(GenericRowData.of(7));

  @Param({"0", "2"})
  public int failures;

  private int reads;

  private final CompletableFuture<String> success = CompletableFuture.completedFuture("row");
  private final CompletableFuture<String> failure = CompletableFuture.failedFuture(BLIP);
  private final ApiFuture<String> apiSuccess = ApiFutures.immediateFuture("row");
  private final ApiFuture<String> apiFailure = ApiFutures.immediateFailedFuture(BLIP);
  private final Supplier<CompletableFuture<String>> read = () -> fails() ? failure : success;
  private final Supplier<ApiFuture<String>> apiRead = () -> fails() ? apiFailure : apiSuccess;

  private final InlineScheduler inline = new InlineScheduler();
  private final Retry retry =
      Retry.of(
          "bench",
          RetryConfig.custom()
              .maxAttempts(RETRIES + 1)
              .waitDuration(Duration.ZERO)
              .retryOnException(RETRYABLE)
              .build());
  private final Supplier<CompletionStage<String>> resilient =
      Retry.decorateCompletionStage(retry, inline, read::get);
  private final Supplier<CompletionStage<String>> resilientApi =
      Retry.decorateCompletionStage(retry, inline, () -> bridge(apiRead.get()));
  private final FailsafeExecutor<String> failsafe =
      Failsafe.with(
              RetryPolicy.<String>builder()
                  .handle(IOException.class)
                  .withMaxRetries(RETRIES)
                  .build())
          .with(inline::forFailsafe);

  @Benchmark
  public Object thaw() {
    return checked(CountedLoop.call(read, RETRYABLE, RETRIES));
  }

  @Benchmark
  public Object resilience4j() {
    return checked(resilient.get().toCompletableFuture());
  }

  @Benchmark
  public Object failsafe() {
    return checked(failsafe.getStageAsync(() -> read.get()));
  }

  @Benchmark
  public Object rowsThaw() {
    return checked(AsyncLookupRetries.lookup(apiRead, _ -> ROWS, RETRYABLE, RETRIES));
  }

  @Benchmark
  public Object rowsResilience4j() {
    return checked(resilientApi.get().thenApply(_ -> ROWS).toCompletableFuture());
  }

  @Benchmark
  public Object rowsFailsafe() {
    return checked(failsafe.getStageAsync(() -> bridge(apiRead.get())).thenApply(_ -> ROWS));
  }

  private boolean fails() {
    return reads++ < failures;
  }

  /** Returns the future itself, so that making it cannot be optimised away. */
  private Object checked(CompletableFuture<?> result) {
    if (result.join() == null || reads != failures + 1) {
      throw new IllegalStateException(reads + " reads");
    }
    reads = 0;
    return result;
  }

  private static CompletableFuture<String> bridge(ApiFuture<String> read) {
    CompletableFuture<String> result = new CompletableFuture<>();
    ApiFutures.addCallback(
        read,
        new ApiFutureCallback<>() {
          @Override
          public void onSuccess(String value) {
            result.complete(value);
          }

          @Override
          public void onFailure(Throwable failure) {
            result.completeExceptionally(failure);
          }
        },
        Runnable::run);
    return result;
  }
}
