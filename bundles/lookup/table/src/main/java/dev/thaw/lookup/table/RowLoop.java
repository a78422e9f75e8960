package dev.thaw.lookup.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.api.core.ApiFuture;
import dev.thaw.lookup.CountedLoop;
import dev.thaw.lookup.table.AsyncLookupRetries.RowConverter;
import java.util.Collection;
import java.util.concurrent.ExecutionException;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** One call's loop, which is also its result. */
class RowLoop<T extends @Nullable Object> extends CountedLoop<Collection<RowData>> {
  private final Supplier<ApiFuture<T>> reads;
  private final RowConverter<T> converter;

  RowLoop(
      Supplier<ApiFuture<T>> reads,
      RowConverter<T> converter,
      Predicate<Throwable> isRetryable,
      int maxRetries) {
    super(isRetryable, maxRetries);
    this.reads = reads;
    this.converter = converter;
  }

  final RowLoop<T> begin() {
    start();
    return this;
  }

  @Override
  protected void read() {
    ApiFuture<T> read = requireNonNull(reads.get(), "The read gave no future");
    if (read.isDone()) {
      settle(read);
    } else {
      read.addListener(() -> settle(read), Runnable::run);
    }
  }

  private void settle(ApiFuture<T> read) {
    T value;
    try {
      value = read.get();
    } catch (InterruptedException _) {
      // The read is done, so the interrupt was meant for whatever else this thread is doing.
      settle(read);
      Thread.currentThread().interrupt();
      return;
    } catch (ExecutionException e) {
      failed(requireNonNullElse(e.getCause(), e));
      return;
    } catch (RuntimeException | Error e) {
      failed(e);
      return;
    }
    try {
      complete(converter.convert(value));
    } catch (Throwable e) {
      completeExceptionally(e);
    }
  }
}
