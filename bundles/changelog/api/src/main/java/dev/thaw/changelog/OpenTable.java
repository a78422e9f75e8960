package dev.thaw.changelog;

import java.util.Optional;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.io.FileIO;
import org.osgi.annotation.versioning.ProviderType;

/** A table, and the connections to its catalog and storage. Thread-safe. */
@ProviderType
public interface OpenTable extends AutoCloseable {
  /** What to call it in messages; never a secret. */
  String name();

  /** Its state when it was opened or last refreshed. */
  TableMetadata metadata();

  /** Reads the files that the metadata names, from the copy if the table was copied. */
  FileIO io();

  /** The same state as one of Iceberg's tables. */
  Table table();

  /**
   * Looks for a newer state; cheap when there is none. Waits out a catalog that is away, until
   * interrupted. Fails if the table is gone or another has taken its name.
   *
   * @return whether {@link #metadata} changed
   */
  boolean refresh() throws InterruptedException;

  /** Whether a failure says that the catalog or the store is away, so that waiting may help. */
  boolean isOutage(Throwable failure);

  /**
   * The snapshot that a person means by an id, a tag, a branch or a time. A time means the newest
   * snapshot of {@code branch} at that moment. An error names the oldest snapshot that is kept.
   */
  Snapshot snapshot(String revision, String branch);

  /**
   * As {@link #snapshot}, for where changes start: empty for a time before the table's first
   * commit, if that commit is still kept.
   */
  Optional<Snapshot> startAfter(String revision, String branch);

  @Override
  void close();
}
