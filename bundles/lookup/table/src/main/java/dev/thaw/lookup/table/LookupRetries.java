package dev.thaw.lookup.table;

import com.google.api.core.ApiFuture;
import dev.thaw.lookup.LookupStats;
import dev.thaw.lookup.table.AsyncLookupRetries.RowConverter;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/** {@link AsyncLookupRetries} as a service, which also knows the classifiers. Thread-safe. */
@ProviderType
public interface LookupRetries {
  /** Exactly {@link AsyncLookupRetries#lookup}. */
  <T extends @Nullable Object> CompletableFuture<Collection<RowData>> lookup(
      Supplier<ApiFuture<T>> read,
      RowConverter<T> converter,
      Predicate<Throwable> isRetryable,
      int maxRetries);

  /**
   * The same, with each failure judged by the classifier that has the store's name at that moment,
   * and a server's hint waited out. A classifier that is being swapped is waited for, for 30 s.
   */
  <T extends @Nullable Object> CompletableFuture<Collection<RowData>> lookup(
      String store, Supplier<ApiFuture<T>> read, RowConverter<T> converter, int maxRetries);

  /** The counters of the calls that named a store, for each name. */
  List<LookupStats> stats();
}
