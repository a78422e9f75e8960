package dev.thaw.lookup.google;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static java.util.stream.Collectors.joining;

import com.google.auth.oauth2.GoogleCredentials;
import com.google.protobuf.Message;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import io.grpc.CallOptions;
import io.grpc.ChannelCredentials;
import io.grpc.ClientInterceptors;
import io.grpc.ConnectivityState;
import io.grpc.Grpc;
import io.grpc.InsecureChannelCredentials;
import io.grpc.ManagedChannel;
import io.grpc.ManagedChannelBuilder;
import io.grpc.Metadata;
import io.grpc.MethodDescriptor;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.TlsChannelCredentials;
import io.grpc.auth.MoreCallCredentials;
import io.grpc.protobuf.ProtoUtils;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.ClientCalls;
import io.grpc.stub.MetadataUtils;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Blocking calls to a service or its emulator, each tried once. Thread-safe. */
public final class GoogleChannel implements AutoCloseable {
  private static final String ADDRESS = "([\\w.-]+|\\[[0-9a-fA-F:]+])(:\\d{1,5})?";

  /** A Bigtable row, the largest thing that these services send, has at most 256 MiB. */
  private static final int LARGEST_MESSAGE = 256 << 20;

  private final GoogleService service;
  private final boolean emulated;
  private final ManagedChannel channel;
  private volatile @Nullable CallOptions options;

  /** Connects at the first call. */
  public GoogleChannel(GoogleService service, Settings settings) {
    Optional<String> endpoint = address(settings, "endpoint");
    Optional<String> emulator = address(settings, "emulator");
    if (endpoint.isPresent() && emulator.isPresent()) {
      throw new ThawException(
          "Set %s or %s, not both."
              .formatted(settings.label("endpoint"), settings.label("emulator")));
    }
    if (endpoint.isEmpty() && emulator.isEmpty()) {
      emulator = address(Settings.of(System.getenv()), service.emulatorVariable());
    }
    this.service = service;
    this.emulated = emulator.isPresent();
    ChannelCredentials security =
        emulated ? InsecureChannelCredentials.create() : TlsChannelCredentials.create();
    ManagedChannelBuilder<?> builder =
        Grpc.newChannelBuilder(
                "dns:///" + emulator.orElse(endpoint.orElse(service.host())), security)
            .disableRetry()
            .disableServiceConfigLookUp()
            .maxInboundMessageSize(LARGEST_MESSAGE)
            .userAgent("thaw");
    if (emulated) {
      builder.proxyDetector(_ -> null);
    } else {
      // Finds a connection that died in silence, on which every attempt would time out.
      builder.keepAliveTime(30, SECONDS).keepAliveTimeout(10, SECONDS);
    }
    this.channel = builder.build();
  }

  /** A method such as "google.spanner.v1.Spanner/Read". A single reply is a stream of one. */
  public static <Q extends Message, R extends Message> MethodDescriptor<Q, R> method(
      String name, Q request, R reply) {
    return MethodDescriptor.newBuilder(ProtoUtils.marshaller(request), ProtoUtils.marshaller(reply))
        .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
        .setFullMethodName(name)
        .build();
  }

  /** The headers by which Google's front end routes a call to a resource. */
  public static Metadata routing(String resource, Map<String, String> parameters) {
    Metadata headers = new Metadata();
    headers.put(header("google-cloud-resource-prefix"), resource);
    headers.put(
        header("x-goog-request-params"),
        parameters.entrySet().stream()
            .map(p -> p.getKey() + "=" + URLEncoder.encode(p.getValue(), UTF_8))
            .collect(joining("&")));
    return headers;
  }

  public static Metadata.Key<String> header(String name) {
    return Metadata.Key.of(name, Metadata.ASCII_STRING_MARSHALLER);
  }

  /** A setting that becomes one segment of a resource's name. */
  public static String segment(Settings settings, String key) {
    String id = settings.required(key);
    if (!id.matches("[\\w.:()-]+")) {
      throw new ThawException(
          "The setting %s must be an id alone, not '%s'.".formatted(settings.label(key), id));
    }
    return id;
  }

  public boolean isEmulated() {
    return emulated;
  }

  /** Hands over each reply as it comes, and returns when the stream has ended well. */
  public <Q, R> void stream(
      MethodDescriptor<Q, R> method, Metadata headers, Q request, Consumer<R> replies)
      throws StatusException, InterruptedException {
    if (channel.getState(false) == ConnectivityState.TRANSIENT_FAILURE) {
      // The channel's own backoff grows to two minutes, and the caller has one already.
      channel.resetConnectBackoff();
    }
    BlockingClientCall<Q, R> call =
        ClientCalls.blockingV2ServerStreamingCall(
            ClientInterceptors.intercept(
                channel, MetadataUtils.newAttachHeadersInterceptor(headers)),
            method,
            options(),
            request);
    boolean ended = false;
    try {
      for (R reply = call.read(); reply != null; reply = call.read()) {
        replies.accept(reply);
      }
      ended = true;
    } finally {
      if (!ended) {
        call.cancel("The read was abandoned", null);
      }
    }
  }

  /** The reply of a method that has one. */
  public <Q, R> R call(MethodDescriptor<Q, R> method, Metadata headers, Q request)
      throws StatusException, InterruptedException {
    List<R> replies = new ArrayList<>(1);
    stream(method, headers, request, replies::add);
    if (replies.isEmpty()) {
      throw cutShort();
    }
    return replies.getFirst();
  }

  /** The failure of a stream that claims success but lacks some of its answer. */
  public static StatusException cutShort() {
    return Status.UNAVAILABLE.withDescription("the reply was cut short").asException();
  }

  @Override
  public void close() {
    channel.shutdownNow();
  }

  private CallOptions options() {
    CallOptions known = options;
    if (known == null) {
      known = emulated ? CallOptions.DEFAULT : withCredentials();
      options = known;
    }
    return known;
  }

  private CallOptions withCredentials() {
    try {
      GoogleCredentials credentials =
          GoogleCredentials.getApplicationDefault().createScoped(service.scope());
      return CallOptions.DEFAULT.withCallCredentials(MoreCallCredentials.from(credentials));
    } catch (IOException e) {
      // Not the innermost message: a parser's may quote the key file.
      throw new ThawException(
          "Google's application default credentials are missing or unreadable. Set"
              + " GOOGLE_APPLICATION_CREDENTIALS, or run gcloud auth application-default login.",
          e);
    }
  }

  private static Optional<String> address(Settings settings, String key) {
    return settings.parse(
        key,
        "HOST:PORT",
        text -> {
          if (!text.matches(ADDRESS)) {
            throw new IllegalArgumentException(text);
          }
          return text;
        });
  }
}
