package dev.thaw.lookup;

import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Tells a store's passing failures from its lasting ones: a service with the store's {@code
 * service.name}. The highest-ranked one decides. Thread-safe.
 */
@ConsumerType
public interface RetryClassifier {
  /** Judges a failure, however it is wrapped. */
  Verdict classify(Throwable failure);

  /** A failure and its causes, outermost first. Stops in time if they form a ring. */
  static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(32);
  }

  /** The outermost of a failure and its causes that has this type. */
  static <T> Optional<T> cause(Throwable failure, Class<T> type) {
    return causes(failure).filter(type::isInstance).map(type::cast).findFirst();
  }
}
