package dev.thaw.sink.kafka;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.OutageException;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.InvalidPidMappingException;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.InvalidReplicationFactorException;
import org.apache.kafka.common.errors.InvalidTxnStateException;
import org.apache.kafka.common.errors.OutOfOrderSequenceException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TransactionAbortableException;
import org.apache.kafka.common.errors.TransactionAbortedException;

/** Tells an outage from a fault that needs a person. */
final class Failures {
  private Failures() {}

  /** Whether the brokers have moved on from this producer: to another, or after a time-out. */
  static boolean isSuperseded(Throwable failure) {
    return causes(failure)
        .anyMatch(e ->
            e instanceof ProducerFencedException || e instanceof InvalidProducerEpochException);
  }

  /** Kafka's parser of JAAS entries repeats what it stumbles on, which may be a password. */
  static boolean quotesJaasConfig(Throwable failure) {
    return causes(failure)
        .flatMap(e -> Stream.of(e.getStackTrace()))
        .anyMatch(
            frame -> frame.getClassName().startsWith("org.apache.kafka.common.security.Jaas"));
  }

  /**
   * The outage that a failure is.
   *
   * @throws ThawException if it is none
   */
  static OutageException outage(String what, RuntimeException failure) {
    if (isSuperseded(failure) || causes(failure).anyMatch(Failures::passes)) {
      return new OutageException(what, failure);
    }
    throw ThawException.because(what, failure);
  }

  /** A result, or its failure as the clients' own blocking calls throw it. */
  static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      throw new InterruptException(e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new KafkaException(e);
    }
  }

  private static boolean passes(Throwable failure) {
    return switch (failure) {
      case RetriableException _, InterruptException _ -> true;
      // A new producer starts from the checkpoint, with a new id and epoch.
      case TransactionAbortableException _,
          TransactionAbortedException _,
          InvalidTxnStateException _,
          InvalidPidMappingException _,
          OutOfOrderSequenceException _ ->
          true;
      // The topic's limit was lowered. A new sink reads it, and rejects the row.
      case RecordTooLargeException _ -> true;
      case InvalidReplicationFactorException _ -> true; // Too few brokers are up.
      case ConfigException e -> String.valueOf(e.getMessage()).startsWith("No resolvable");
      default -> false;
    };
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
  }
}
