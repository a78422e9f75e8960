package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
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
  private static final Duration SHORTEST_USE = Duration.ofMillis(250);

  /** How long to use credentials whose expiry is unknown. AWS's last 15 minutes or more. */
  private static final Duration USUAL_USE = Duration.ofMinutes(5);

  /** How to reach the store: properties, and credentials for some prefixes. */
  record Access(Map<String, String> properties, List<StorageCredential> credentials) {
    private Optional<Instant> expiry() {
      return Stream.concat(
              Stream.of(properties), credentials.stream().map(StorageCredential::config))
          .map(config -> config.get(EXPIRY))
          .filter(Objects::nonNull)
          .map(millis -> Instant.ofEpochMilli(Long.parseLong(millis)))
          .min(Instant::compareTo);
    }

    @Override
    public String toString() {
      return "Access" + properties.keySet();
    }
  }

  private record Offer(Access access, boolean expires, Instant renewAt) {
    static Offer of(Access access) {
      Instant now = Instant.now();
      Optional<Duration> half = access.expiry().map(end -> Duration.between(now, end).dividedBy(2));
      long use = Math.max(half.orElse(USUAL_USE).toMillis(), SHORTEST_USE.toMillis());
      return new Offer(access, half.isPresent(), now.plusMillis(use));
    }

    boolean isDue() {
      return Instant.now().isAfter(renewAt);
    }
  }

  private record Client(FileIO io, Offer offer) {
    boolean yieldsTo(Offer newer) {
      return (offer.isDue() || !offer.expires()) && !offer.access().equals(newer.access());
    }
  }

  private volatile Offer offered;
  private volatile Runnable renewal = () -> {};
  private @Nullable Client current;
  private @Nullable Client retired;

  ObjectStore(Map<String, String> properties) {
    offered = Offer.of(new Access(properties, List.of()));
  }

  /** Most stores that imitate S3 have no host name for each bucket, and ignore the region. */
  static Map<String, String> withDefaults(Map<String, String> given) {
    Map<String, String> properties = new HashMap<>(given);
    String endpoint = given.get("s3.endpoint");
    if (endpoint != null && !endpoint.contains(".amazonaws.com")) {
      properties.putIfAbsent("s3.path-style-access", "true");
      properties.putIfAbsent(
          "client.region", System.getenv().getOrDefault("AWS_REGION", "us-east-1"));
    }
    return properties;
  }

  /** Takes note of what a catalog has just vended. */
  void offer(Access access) {
    if (!access.equals(offered.access())) {
      offered = Offer.of(access);
    }
  }

  /** Sets how to make the catalog {@link #offer} fresh credentials. It must read no file. */
  void renewBy(Runnable asking) {
    renewal = asking;
  }

  synchronized FileIO client(String location) {
    if (offered.isDue()) {
      renewal.run();
      offered = Offer.of(offered.access());
    }
    Offer offer = offered;
    if (current == null || current.yieldsTo(offer)) {
      Client fresh = new Client(connect(offer.access(), location), offer);
      // Reads may still be under way on the client that is replaced, but not on the one before.
      close(retired);
      retired = current;
      current = fresh;
    }
    return current.io();
  }

  private static FileIO connect(Access access, String location) {
    String implementation = access.properties().get(CatalogProperties.FILE_IO_IMPL);
    // Servers name these two for their own use, and both need Hadoop's file systems.
    if (implementation == null
        || implementation.endsWith(".HadoopFileIO")
        || implementation.endsWith(".ResolvingFileIO")) {
      if (!Locations.canonical(location).startsWith("s3://")) {
        throw new ThawException(
            "Cannot read " + location + ": tables can be read from local files and from S3.");
      }
      implementation = S3;
    }
    return CatalogUtil.loadFileIO(
        implementation, withDefaults(access.properties()), null, access.credentials());
  }

  private static void close(@Nullable Client client) {
    if (client != null) {
      client.io().close();
    }
  }

  @Override
  public synchronized void close() {
    close(retired);
    close(current);
  }
}
