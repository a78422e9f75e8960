package dev.thaw.lookup.spanner;

import com.google.rpc.ResourceInfo;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.lookup.google.GrpcFailure;
import dev.thaw.swap.Provided;
import io.grpc.Status;
import org.osgi.service.component.annotations.Component;

/** Spanner's transient read failures. A lost session is one of them; a missing table is not. */
@Component
@Provided(name = "spanner")
public final class SpannerClassifier implements RetryClassifier {
  private static final String SESSION = "type.googleapis.com/google.spanner.v1.Session";

  @Override
  public Verdict classify(Throwable failure) {
    return GrpcFailure.in(failure)
        .filter(SpannerClassifier::passes)
        .map(passing -> Verdict.retryAfter(passing.hint()))
        .orElse(Verdict.fail());
  }

  static boolean isLostSession(GrpcFailure failure) {
    return failure.code() == Status.Code.NOT_FOUND
        && failure
            .detail(ResourceInfo.getDefaultInstance())
            .filter(resource -> resource.getResourceType().equals(SESSION))
            .isPresent();
  }

  private static boolean passes(GrpcFailure failure) {
    return switch (failure.code()) {
      case UNAVAILABLE -> !failure.isUnreachableForGood();
      case DEADLINE_EXCEEDED, ABORTED -> true;
      case RESOURCE_EXHAUSTED -> failure.hint().isPresent();
      case NOT_FOUND -> isLostSession(failure);
      case INTERNAL ->
          failure.mentions(
              "HTTP/2 error code: INTERNAL_ERROR",
              "Connection closed with unknown cause",
              "Received unexpected EOS on DATA frame from server",
              "stream terminated by RST_STREAM",
              "Authentication backend internal server error. Please retry.");
      default -> false;
    };
  }
}
