package dev.thaw.lookup.cosmos;

import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Verdict;
import dev.thaw.swap.Provided;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;

/**
 * Cosmos DB's transient read failures. Azure's client is no bundle, so each user embeds a copy of
 * its own: its exception is therefore known by name, and this bundle needs no client.
 */
@Component
@Provided(name = "cosmos")
public final class CosmosClassifier implements RetryClassifier {
  private static final String EXCEPTION = "com.azure.cosmos.CosmosException";

  /** Timed out, gone, throttled, retry with, unavailable. Azure advises against retrying 500. */
  private static final Set<Integer> PASSING = Set.of(408, 410, 429, 449, 503);

  private static final int NOT_FOUND = 404;

  /** The replica has not caught up with the session, which says nothing of the item. */
  private static final int READ_SESSION_NOT_AVAILABLE = 1002;

  @Override
  public Verdict classify(Throwable failure) {
    return RetryClassifier.causes(failure)
        .filter(CosmosClassifier::isFromCosmos)
        .findFirst()
        .map(CosmosClassifier::judge)
        .orElse(Verdict.fail());
  }

  private static boolean isFromCosmos(Throwable failure) {
    return Stream.<Class<?>>iterate(failure.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getName().equals(EXCEPTION));
  }

  private static Verdict judge(Throwable failure) {
    int status = get(failure, "getStatusCode", Integer.class);
    boolean lagging =
        status == NOT_FOUND
            && get(failure, "getSubStatusCode", Integer.class) == READ_SESSION_NOT_AVAILABLE;
    return lagging || PASSING.contains(status)
        ? Verdict.retryAfter(Optional.of(get(failure, "getRetryAfterDuration", Duration.class)))
        : Verdict.fail();
  }

  private static <T> T get(Throwable failure, String getter, Class<T> type) {
    try {
      return type.cast(failure.getClass().getMethod(getter).invoke(failure));
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("This Cosmos DB client has no " + getter, e);
    }
  }
}
