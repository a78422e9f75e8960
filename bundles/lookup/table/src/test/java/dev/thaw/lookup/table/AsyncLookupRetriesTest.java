package dev.thaw.lookup.table;

import com.google.api.core.ApiFuture;
import dev.thaw.lookup.table.AsyncLookupRetries.RowConverter;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;

class AsyncLookupRetriesTest extends LookupContract {
  @Override
  <T> CompletableFuture<Collection<RowData>> lookup(
      Supplier<ApiFuture<T>> read,
      RowConverter<T> converter,
      Predicate<Throwable> isRetryable,
      int maxRetries) {
    return AsyncLookupRetries.lookup(read, converter, isRetryable, maxRetries);
  }
}
