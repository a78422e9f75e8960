package dev.thaw.changelog.iceberg.read;

import dev.thaw.changelog.iceberg.work.Workers;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowsAt;
import dev.thaw.swap.Lease;
import dev.thaw.swap.Provider;
import dev.thaw.swap.Providers;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * A cursor that outlives its provider. When the lease is recalled it closes the file, even while
 * its consumer is stalled, and opens it again at the next position with whoever is best then.
 */
final class LeasedCursor implements RowCursor {
  private final Providers<DeleteReaderFactory> providers;
  private final Predicate<Provider<DeleteReaderFactory>> wanted;
  private final RoaringBitmap positions;
  private final BiFunction<DeleteReaderFactory, RoaringBitmap, RowCursor> open;
  private @Nullable Lease<DeleteReaderFactory> lease;
  private @Nullable RowCursor cursor;
  private int next;

  LeasedCursor(
      Providers<DeleteReaderFactory> providers,
      Predicate<Provider<DeleteReaderFactory>> wanted,
      RoaringBitmap positions,
      BiFunction<DeleteReaderFactory, RoaringBitmap, RowCursor> open) {
    this.providers = providers;
    this.wanted = wanted;
    this.positions = positions;
    this.open = open;
  }

  @Override
  public synchronized @Nullable RowsAt next() {
    while (!positions.isEmpty() && next <= positions.last()) {
      Lease<DeleteReaderFactory> held = lease();
      try {
        if (cursor == null) {
          RoaringBitmap rest =
              next == 0 ? positions : positions.selectRange(next, Integer.MAX_VALUE);
          cursor = open.apply(held.get(), rest);
        }
        RowsAt batch = cursor.next();
        if (batch == null) {
          throw new IllegalStateException(
              held.get() + " ended before position " + positions.last());
        }
        next = batch.lastPosition() + 1;
        held.completed();
        return batch;
      } catch (RuntimeException | LinkageError e) {
        if (!held.isRevoked()) {
          held.failed();
          throw e;
        }
      }
    }
    close();
    return null;
  }

  private Lease<DeleteReaderFactory> lease() {
    try {
      Workers.checkInterrupt();
      if (lease != null && lease.isRecalled()) {
        close();
      }
      if (lease == null) {
        lease = providers.lease(wanted);
        lease.onRecall(() -> Thread.startVirtualThread(this::closeIfRecalled));
      }
      return lease;
    } catch (InterruptedException e) {
      throw Readers.interrupted(e);
    }
  }

  private synchronized void closeIfRecalled() {
    if (lease != null && lease.isRecalled()) {
      close();
    }
  }

  @Override
  public synchronized void close() {
    try (var _ = lease;
        var _ = cursor) {
      lease = null;
      cursor = null;
    }
  }
}
