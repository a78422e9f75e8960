package dev.thaw.lookup.table;

import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.api.core.ApiFuture;
import dev.thaw.lookup.LookupMeter;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.lookup.table.AsyncLookupRetries.RowConverter;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Providers;
import java.util.Collection;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** A loop that leases a store's classifier for each verdict, and counts. */
final class ClassifiedLoop<T extends @Nullable Object> extends RowLoop<T> {
  private static final int PATIENCE_SECONDS = 30;

  private final Providers<RetryClassifier> classifiers;
  private final LookupMeter meter;
  private final long started = System.nanoTime();

  ClassifiedLoop(
      Supplier<ApiFuture<T>> reads,
      RowConverter<T> converter,
      int maxRetries,
      Providers<RetryClassifier> classifiers,
      LookupMeter meter) {
    super(reads, converter, _ -> false, maxRetries);
    this.classifiers = classifiers;
    this.meter = meter;
  }

  @Override
  public boolean complete(@Nullable Collection<RowData> rows) {
    meter.answered(rows != null && !rows.isEmpty(), System.nanoTime() - started);
    return super.complete(rows);
  }

  @Override
  public boolean completeExceptionally(Throwable failure) {
    meter.gaveUp();
    return super.completeExceptionally(failure);
  }

  @Override
  protected void read() {
    meter.read(1, attempts() > 1 ? 1 : 0);
    super.read();
  }

  @Override
  protected void recover(Throwable failure) {
    if (!hasRetriesLeft()) {
      completeExceptionally(failure);
      return;
    }
    var _ =
        classifiers
            .leaseAsync(Providers.named(meter.store()))
            .orTimeout(PATIENCE_SECONDS, SECONDS)
            .thenApply(lease -> judge(lease, failure))
            .handle((verdict, _) -> follow(verdict, failure));
  }

  private static Verdict judge(Lease<RetryClassifier> lease, Throwable failure) {
    try (lease) {
      Verdict verdict = lease.get().classify(failure);
      lease.completed();
      return verdict;
    }
  }

  private boolean follow(@Nullable Verdict verdict, Throwable failure) {
    if (verdict == null || !verdict.retries()) {
      return completeExceptionally(failure);
    }
    verdict
        .hint()
        .ifPresentOrElse(
            hint -> delayedExecutor(NANOSECONDS.convert(hint), NANOSECONDS).execute(this::again),
            this::again);
    return true;
  }
}
