package dev.thaw.deletes;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.BaseDeleteLoader;
import org.apache.iceberg.data.DeleteLoader;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.util.StructLikeSet;

/** What Iceberg's own delete loader has read for a table's readers, while the budget lasts. */
final class SharedLoads {
  /** Iceberg estimates the bytes of values; as objects they take several times that. */
  private static final int OBJECT_OVERHEAD = 8;

  private final MemoryBudget budget;
  private final Map<List<String>, Object> loaded = new ConcurrentHashMap<>();
  private final AtomicLong reserved = new AtomicLong();

  SharedLoads(MemoryBudget budget) {
    this.budget = budget;
  }

  DeleteLoader loader(Function<DeleteFile, InputFile> open) {
    return new BaseDeleteLoader(open) {
      // Keys that were read as one type do not match the same keys read as a wider one.
      private volatile String keyType = "";

      @Override
      public StructLikeSet loadEqualityDeletes(Iterable<DeleteFile> files, Schema projection) {
        keyType = projection.toString();
        try {
          return super.loadEqualityDeletes(files, projection);
        } finally {
          keyType = "";
        }
      }

      @Override
      protected boolean canCache(long size) {
        return true;
      }

      @Override
      @SuppressWarnings("unchecked") // A location and a key type always load the same class.
      protected <V> V getOrLoad(String location, Supplier<V> load, long size) {
        Object kept =
            loaded.computeIfAbsent(
                List.of(location, keyType), _ -> reserve(size) ? load.get() : null);
        return kept == null ? load.get() : (V) kept;
      }
    };
  }

  private boolean reserve(long size) {
    long bytes = Math.min(size, Integer.MAX_VALUE) * OBJECT_OVERHEAD;
    boolean fits = budget.tryKeep(bytes);
    reserved.addAndGet(fits ? bytes : 0);
    return fits;
  }

  void close() {
    loaded.clear();
    budget.release(reserved.getAndSet(0));
  }
}
