package dev.thaw.lookup.table;

import com.google.api.core.ApiFuture;
import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/** The retry loop, from a Google client's futures to Flink's rows. It has no state or threads. */
public final class AsyncLookupRetries {
  /** Makes rows of what a client read, which is null where that is its word for "no row". */
  @FunctionalInterface
  public interface RowConverter<T extends @Nullable Object> {
    Collection<RowData> convert(T value) throws Exception;
  }

  private AsyncLookupRetries() {}

  /**
   * Reads until a read succeeds, fails for good, or has been retried {@code maxRetries} times. Each
   * step runs on the thread that ended the one before, at a constant depth of its stack.
   *
   * <p>Cancelling the result prevents the next read. The current one is left to finish, since not
   * every client could stop it.
   *
   * @param read begins another read of the key; to throw is to fail that read
   * @param converter is called once, and what it throws is final
   * @param isRetryable is asked about the failures of reads only
   * @param maxRetries 0 or more; the first read is not one of them
   * @return the converter's rows, or else whatever failed last
   */
  public static <T extends @Nullable Object> CompletableFuture<Collection<RowData>> lookup(
      Supplier<ApiFuture<T>> read,
      RowConverter<T> converter,
      Predicate<Throwable> isRetryable,
      int maxRetries) {
    return new RowLoop<>(read, converter, isRetryable, maxRetries).begin();
  }
}
