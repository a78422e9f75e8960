package dev.thaw.deletes;

import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** An open file that gives rows in batches. One thread at a time uses it. */
@ConsumerType
public interface RowCursor extends AutoCloseable {
  /**
   * The next batch, which is not empty and is the caller's to keep, or null at the end.
   *
   * @throws dev.thaw.base.ThawException naming the file, if it is missing or damaged
   */
  @Nullable RowsAt next();

  @Override
  void close();
}
