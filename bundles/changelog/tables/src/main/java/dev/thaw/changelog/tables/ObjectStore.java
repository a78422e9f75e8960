package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.apache.iceberg.CatalogProperties;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.StorageCredential;
import org.jspecify.annotations.Nullable;

/**
 * The client for a table's object store, made on first use and again when the credentials that a
 * catalog vended are half way to their expiry. Thread-safe.
 */
final class ObjectStore implements AutoCloseable {
  private static final String S3 = "org.apache.iceberg.aws.s3.S3FileIO";
  private static final String EXPIRY = "s3.session-token-expires-at-ms";

  /** How often to ask for credentials whose expiry is unknown. AWS's last 15 minutes or more. */
  private static final Duration RENEWAL = Duration.ofMinutes(5);

  /** How to reach the store: properties, and credentials for some prefixes. */
  record Access(Map<String, String> properties, List<StorageCredential> credentials) {
    private @Nullable Instant expiry() {
      return Stream.concat(
              Stream.of(properties), credentials.stream().map(StorageCredential::config))
          .map(config -> config.get(EXPIRY))
          .filter(Objects::nonNull)
          .map(millis -> Instant.ofEpochMilli(Long.parseLong(millis)))
          .min(Instant::compareTo)
          .orElse(null);
    }

    @Override
    public String toString() {
      return "Access" + properties.keySet();
    }
  }

  private record Client(FileIO io, Access access, boolean expires, Instant renewAt) {}

  private final ReentrantLock lock = new ReentrantLock();
  private volatile Access offered;
  private volatile Runnable renewal = () -> {};
  private @Nullable Client current;
  private @Nullable Client retired;

  ObjectStore(Map<String, String> properties) {
    offered = new Access(properties, List.of());
  }

  /** Takes note of what a catalog has just vended. */
  void offer(Access access) {
    offered = access;
  }

  /** Sets how to make the catalog {@link #offer} fresh credentials. */
  void renewBy(Runnable asking) {
    renewal = asking;
  }

  FileIO client(String location) {
    lock.lock();
    try {
      boolean due = current != null && !Instant.now().isBefore(current.renewAt());
      if (due && lock.getHoldCount() == 1) {
        renewal.run();
      }
      Access access = offered;
      if (current == null || ((due || !current.expires()) && !access.equals(current.access()))) {
        // Reads may still be under way on the client that is replaced, but not on the one before.
        FileIO fresh = connect(access, location);
        closeRetired();
        retired = current;
        current = scheduled(fresh, access);
      } else if (due) {
        current = scheduled(current.io(), access);
      }
      return current.io();
    } finally {
      lock.unlock();
    }
  }

  private static Client scheduled(FileIO io, Access access) {
    Instant now = Instant.now();
    Instant expiry = access.expiry();
    Duration wait = expiry == null ? RENEWAL : Duration.between(now, expiry).dividedBy(2);
    return new Client(io, access, expiry != null, now.plusMillis(Math.max(wait.toMillis(), 250)));
  }

  private static FileIO connect(Access access, String location) {
    Map<String, String> properties = new HashMap<>(access.properties());
    String implementation = properties.get(CatalogProperties.FILE_IO_IMPL);
    boolean onS3 = Locations.canonical(location).startsWith("s3://");
    // Servers name these two for their own use, and both need Hadoop's file systems.
    if (implementation == null
        || implementation.endsWith(".HadoopFileIO")
        || implementation.endsWith(".ResolvingFileIO")) {
      if (!onS3) {
        throw new ThawException(
            "Cannot read " + location + ": tables can be read from local files and from S3.");
      }
      implementation = S3;
    }
    return CatalogUtil.loadFileIO(implementation, properties, null, access.credentials());
  }

  private void closeRetired() {
    if (retired != null) {
      retired.io().close();
      retired = null;
    }
  }

  @Override
  public void close() {
    lock.lock();
    try {
      closeRetired();
      retired = current;
      current = null;
      closeRetired();
    } finally {
      lock.unlock();
    }
  }
}
