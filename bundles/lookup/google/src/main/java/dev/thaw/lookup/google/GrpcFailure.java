package dev.thaw.lookup.google;

import com.google.protobuf.Any;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.Message;
import com.google.rpc.RetryInfo;
import dev.thaw.lookup.RetryClassifier;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.StatusException;
import io.grpc.StatusRuntimeException;
import io.grpc.protobuf.ProtoUtils;
import java.nio.channels.ClosedChannelException;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javax.net.ssl.SSLHandshakeException;

/** The gRPC status in a failure. Each of Google's clients keeps it as a cause of its exceptions. */
public final class GrpcFailure {
  private static final Metadata.Key<byte[]> DETAILS =
      Metadata.Key.of("grpc-status-details-bin", Metadata.BINARY_BYTE_MARSHALLER);

  private final Throwable failure;
  private final Metadata trailers;

  private GrpcFailure(Throwable failure) {
    this.failure = failure;
    this.trailers =
        Optional.ofNullable(Status.trailersFromThrowable(failure)).orElseGet(Metadata::new);
  }

  public static Optional<GrpcFailure> in(Throwable failure) {
    return RetryClassifier.causes(failure)
        .filter(e -> e instanceof StatusException || e instanceof StatusRuntimeException)
        .findFirst()
        .map(GrpcFailure::new);
  }

  /** A call that is written to a connection just as it drops ends as UNKNOWN, which it is not. */
  public Status.Code code() {
    Status.Code code = Status.fromThrowable(failure).getCode();
    boolean dropped = RetryClassifier.cause(failure, ClosedChannelException.class).isPresent();
    return code == Status.Code.UNKNOWN && dropped ? Status.Code.UNAVAILABLE : code;
  }

  /** Whether its message, or a cause's, has one of these texts in any letter case. */
  public boolean mentions(String... texts) {
    return RetryClassifier.causes(failure)
        .map(cause -> String.valueOf(cause.getMessage()).toLowerCase(Locale.ROOT))
        .anyMatch(
            said -> Stream.of(texts).anyMatch(t -> said.contains(t.toLowerCase(Locale.ROOT))));
  }

  /** Whether UNAVAILABLE is here to stay: the certificate is refused, or the channel is shut. */
  public boolean isUnreachableForGood() {
    return RetryClassifier.cause(failure, SSLHandshakeException.class).isPresent()
        || mentions("Channel shutdown invoked", "Channel shutdownNow invoked");
  }

  /** How long the server asks to be left alone. */
  public Optional<Duration> hint() {
    return detail(RetryInfo.getDefaultInstance())
        .filter(RetryInfo::hasRetryDelay)
        .map(RetryInfo::getRetryDelay)
        .map(delay -> Duration.ofSeconds(delay.getSeconds(), delay.getNanos()));
  }

  /** A detail of the same type as the example, from the status or from a trailer of its own. */
  public <M extends Message> Optional<M> detail(M example) {
    try {
      byte[] details = trailers.get(DETAILS);
      if (details != null) {
        for (Any detail : com.google.rpc.Status.parseFrom(details).getDetailsList()) {
          if (detail.isSameTypeAs(example)) {
            return Optional.of(detail.unpackSameTypeAs(example));
          }
        }
      }
      return Optional.ofNullable(trailers.get(ProtoUtils.keyForProto(example)));
    } catch (InvalidProtocolBufferException | IllegalArgumentException _) {
      return Optional.empty();
    }
  }
}
