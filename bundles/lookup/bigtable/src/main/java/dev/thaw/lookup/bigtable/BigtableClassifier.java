package dev.thaw.lookup.bigtable;

import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.lookup.google.GrpcFailure;
import dev.thaw.swap.Provided;
import org.osgi.service.component.annotations.Component;

/** Bigtable's transient read failures. Any failure is one if the server says when to come back. */
@Component
@Provided(name = "bigtable")
public final class BigtableClassifier implements RetryClassifier {
  @Override
  public Verdict classify(Throwable failure) {
    return GrpcFailure.in(failure)
        .filter(status -> status.hint().isPresent() || passes(status))
        .map(passing -> Verdict.retryAfter(passing.hint()))
        .orElse(Verdict.fail());
  }

  private static boolean passes(GrpcFailure failure) {
    return switch (failure.code()) {
      case UNAVAILABLE -> !failure.isUnreachableForGood();
      case DEADLINE_EXCEEDED, ABORTED -> true;
      case INTERNAL ->
          failure.mentions(
              "RST_STREAM",
              "RST STREAM",
              "Stream closed before write could take place",
              "Authentication backend internal server error. Please retry");
      default -> false;
    };
  }
}
