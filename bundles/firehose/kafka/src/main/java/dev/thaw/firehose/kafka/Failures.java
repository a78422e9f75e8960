package dev.thaw.firehose.kafka;

import dev.thaw.base.ThawException;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/** Kafka's exceptions as sentences that hold no secret. */
final class Failures {
  private static final int DEEPEST_CAUSE = 16;

  private Failures() {}

  static ThawException explain(Exception failure, KafkaOptions options) {
    String what =
        "Cannot read %s at %s: ".formatted(String.join(", ", options.topics()), options.servers());
    if (concernsJaas(failure)) {
      // Its message quotes the text, and so does the cause's stack trace.
      return new ThawException(what + "sasl.jaas.config is missing or not valid.");
    }
    Throwable cause = failure instanceof ExecutionException ? failure.getCause() : failure;
    return switch (cause) {
      case ThawException clear -> clear;
      case OffsetOutOfRangeException e -> {
        Map.Entry<TopicPartition, Long> first =
            e.offsetOutOfRangePartitions().entrySet().iterator().next();
        yield Assignment.lost(first.getKey(), first.getValue());
      }
      case UnknownTopicOrPartitionException e -> new ThawException(what + "no such topic.", e);
      case TimeoutException e ->
          new ThawException(
              what + "no broker answers. Check the address and security.protocol.", e);
      case null, default -> new ThawException(what + ThawException.reason(failure), failure);
    };
  }

  private static boolean concernsJaas(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .flatMap(cause -> Stream.of(cause.getStackTrace()))
        .anyMatch(
            frame -> frame.getClassName().startsWith("org.apache.kafka.common.security.Jaas"));
  }
}
