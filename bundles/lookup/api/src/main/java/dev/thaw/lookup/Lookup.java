package dev.thaw.lookup;

import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ProviderType;

/**
 * One table of a store, read by key. No call blocks. Keys that are asked for together are read in
 * batches, so ask for many before waiting for any; the caller bounds how many. Futures complete in
 * any order, on the thread that read, and fail with a {@link LookupFailure}. Thread-safe.
 */
@ProviderType
public interface Lookup extends AutoCloseable {
  /** What the table's keys and rows are. Fails if the table, a column or the access is missing. */
  CompletableFuture<Layout> layout();

  /**
   * The rows with a key, as values of {@link Layout#row}, which nobody may change. None means that
   * the store has none, or that a part of the key is null; it never stands for a failure.
   * Cancelling the future stops the retries, unless another caller waits for the same key.
   */
  CompletableFuture<List<Map<String, @Nullable Object>>> get(Key key);

  LookupStats stats();

  /** Fails the lookups that are under way, and disconnects. */
  @Override
  void close();
}
