package dev.thaw.lookup.dynamodb;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import java.net.URI;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.defaultsmode.DefaultsMode;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.http.apache5.ProxyConfiguration;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClientBuilder;

/** The SDK's client with its retries off. It is made at its first use, which may do I/O. */
final class Client implements AutoCloseable {
  /** The bound on reads in flight is the real limit, as the attempt's time limit is. */
  private static final int CONNECTIONS = 4_096;

  private final Optional<Region> region;
  private final Optional<URI> emulator;
  private @Nullable DynamoDbClient client;
  private boolean closed;

  Client(Settings settings) {
    region = settings.parse("region", "a region such as eu-west-1", Client::region);
    emulator = settings.parse("emulator", "HOST:PORT", Client::address);
  }

  /** The SDK finds its parts through the context class loader, which may have another SDK. */
  <T> T call(Function<DynamoDbClient, T> request) {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(DynamoDbClient.class.getClassLoader());
    try {
      return request.apply(get());
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    if (client != null) {
      client.close();
    }
  }

  private synchronized DynamoDbClient get() {
    if (closed) {
      throw new ThawException("The DynamoDB client is closed.");
    }
    if (client == null) {
      client = build();
    }
    return client;
  }

  private DynamoDbClient build() {
    Apache5HttpClient.Builder http =
        Apache5HttpClient.builder().maxConnections(CONNECTIONS).socketTimeout(Duration.ZERO);
    DynamoDbClientBuilder builder =
        DynamoDbClient.builder()
            .overrideConfiguration(options -> options.retryStrategy(AwsRetryStrategy.doNotRetry()));
    region.ifPresent(builder::region);
    if (emulator.isPresent()) {
      // Emulators want a signature, and accept any.
      builder
          .endpointOverride(emulator.get())
          .region(region.orElse(Region.US_EAST_1))
          .defaultsMode(DefaultsMode.STANDARD)
          .credentialsProvider(
              StaticCredentialsProvider.create(AwsBasicCredentials.create("emulator", "emulator")));
      http.proxyConfiguration(
          ProxyConfiguration.builder()
              .useSystemPropertyValues(false)
              .useEnvironmentVariableValues(false)
              .build());
    }
    return builder.httpClientBuilder(http).build();
  }

  /** It becomes a part of the host's name. */
  private static Region region(String text) {
    if (!text.matches("[a-z0-9-]+")) {
      throw new IllegalArgumentException(text);
    }
    return Region.of(text);
  }

  private static URI address(String text) {
    URI address = URI.create(text.startsWith("http://") ? text : "http://" + text);
    if (address.getHost() == null || address.getPort() < 0) {
      throw new IllegalArgumentException(text);
    }
    return address;
  }
}
