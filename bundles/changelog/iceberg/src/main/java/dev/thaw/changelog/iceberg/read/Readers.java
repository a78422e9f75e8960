package dev.thaw.changelog.iceberg.read;

import dev.thaw.base.ThawException;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowSource;
import dev.thaw.deletes.TableFiles;
import dev.thaw.swap.Provider;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.function.Predicate;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.roaringbitmap.RoaringBitmap;

/** Sends each file to the best delete reader that supports it, and waits while there is none. */
public final class Readers implements RowSource {
  private final Providers<DeleteReaderFactory> providers;

  public Readers(Providers<DeleteReaderFactory> providers) {
    this.providers = providers;
  }

  @Override
  public RowCursor rows(
      TableFiles table, ContentFile<?> file, Schema columns, RoaringBitmap positions) {
    return new LeasedCursor(
        providers,
        supporting(file),
        positions,
        (reader, rest) -> reader.rows(table, file, columns, rest));
  }

  @Override
  public List<RoaringBitmap> rowGroups(
      TableFiles table, ContentFile<?> file, Schema columns, Expression filter) {
    try {
      return providers.call(
          supporting(file), reader -> reader.rowGroups(table, file, columns, filter));
    } catch (InterruptedException e) {
      throw interrupted(e);
    }
  }

  /** Whether a file is waiting for a reader to come. */
  public boolean isAwaited() {
    return providers.isAwaited();
  }

  static ThawException interrupted(InterruptedException cause) {
    Thread.currentThread().interrupt();
    return new ThawException("Interrupted.", cause);
  }

  private static Predicate<Provider<DeleteReaderFactory>> supporting(ContentFile<?> file) {
    return provider -> provider.service().supports(file.format());
  }
}
