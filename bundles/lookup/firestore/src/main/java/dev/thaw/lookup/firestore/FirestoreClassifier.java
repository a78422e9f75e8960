package dev.thaw.lookup.firestore;

import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.lookup.google.GrpcFailure;
import dev.thaw.swap.Provided;
import org.osgi.service.component.annotations.Component;

/** Firestore's transient read failures. */
@Component
@Provided(name = "firestore")
public final class FirestoreClassifier implements RetryClassifier {
  @Override
  public Verdict classify(Throwable failure) {
    return Verdict.retryIf(GrpcFailure.in(failure).filter(FirestoreClassifier::passes).isPresent());
  }

  private static boolean passes(GrpcFailure failure) {
    return switch (failure.code()) {
      case UNAVAILABLE -> !failure.isUnreachableForGood();
      case INTERNAL, DEADLINE_EXCEEDED, RESOURCE_EXHAUSTED, ABORTED -> true;
      default -> false;
    };
  }
}
