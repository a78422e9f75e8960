package dev.thaw.lookup;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The retry loop with the simplest policy: retry some failures at once, so many times. */
public abstract class CountedLoop<R extends @Nullable Object> extends RetryLoop<R> {
  private final Predicate<Throwable> isRetryable;
  private final int maxRetries;

  protected CountedLoop(Predicate<Throwable> isRetryable, int maxRetries) {
    if (maxRetries < 0) {
      throw new IllegalArgumentException("maxRetries must be 0 or more, not " + maxRetries);
    }
    this.isRetryable = isRetryable;
    this.maxRetries = maxRetries;
  }

  /** The value of the first read that succeeds, or the failure of the last one. */
  public static <T extends @Nullable Object> CompletableFuture<T> call(
      Supplier<CompletableFuture<T>> read, Predicate<Throwable> isRetryable, int maxRetries) {
    CountedLoop<T> loop = new OnFutures<>(read, isRetryable, maxRetries);
    loop.start();
    return loop;
  }

  @Override
  protected void recover(Throwable failure) {
    if (hasRetriesLeft() && isRetryable.test(failure)) {
      again();
    } else {
      completeExceptionally(failure);
    }
  }

  protected final boolean hasRetriesLeft() {
    return attempts() - 1 < maxRetries;
  }

  private static final class OnFutures<T extends @Nullable Object> extends CountedLoop<T> {
    private final Supplier<CompletableFuture<T>> reads;

    OnFutures(Supplier<CompletableFuture<T>> reads, Predicate<Throwable> retryable, int retries) {
      super(retryable, retries);
      this.reads = reads;
    }

    @Override
    protected void read() {
      CompletableFuture<T> read = requireNonNull(reads.get(), "The read gave no future");
      switch (read.state()) {
        case SUCCESS -> complete(read.resultNow());
        case FAILED -> failed(read.exceptionNow());
        case RUNNING, CANCELLED -> {
          var _ = read.handle(this::settle);
        }
      }
    }

    private boolean settle(T value, @Nullable Throwable failure) {
      switch (failure) {
        case null -> complete(value);
        case CompletionException e -> failed(requireNonNullElse(e.getCause(), e));
        default -> failed(failure);
      }
      return true;
    }
  }
}
