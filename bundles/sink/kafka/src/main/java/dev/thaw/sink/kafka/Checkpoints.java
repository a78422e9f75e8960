package dev.thaw.sink.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.thaw.base.ThawException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A pipeline's checkpoints, as the records of one key in a compacted topic. A consumer group's
 * offsets would not do, since they expire.
 */
final class Checkpoints {
  private static final long FIRST_WINDOW = 64;

  private final TopicPartition partition;
  private final byte[] key;

  /** The key holds the topic's id, so a topic that was deleted and made again is filled again. */
  Checkpoints(Options options, Topics topics) {
    partition = new TopicPartition(options.checkpoints(), 0);
    key = (options.pipeline() + "@" + topics.id()).getBytes(UTF_8);
  }

  ProducerRecord<byte[], byte[]> record(String checkpoint) {
    return new ProducerRecord<>(partition.topic(), 0, key, checkpoint.getBytes(UTF_8));
  }

  /**
   * Checks the last one while an earlier producer is still unfenced. To wait for that producer's
   * transaction would delay each recovery from a crash, so only a refusal waits, to be sure.
   */
  void check(Clients clients, Consumer<String> mustFit) {
    try {
      last(
              clients,
              consumer -> requireNonNull(consumer.endOffsets(List.of(partition)).get(partition)))
          .ifPresent(mustFit);
    } catch (ThawException _) {
      last(clients).ifPresent(mustFit);
    }
  }

  /** The last committed one. */
  Optional<String> last(Clients clients) {
    long end = end(clients);
    return end == 0 ? Optional.empty() : last(clients, _ -> end);
  }

  /** It is near the end, so the search goes back from there. */
  private Optional<String> last(
      Clients clients, ToLongFunction<KafkaConsumer<byte[], byte[]>> findEnd) {
    KafkaConsumer<byte[], byte[]> consumer = clients.consumer();
    try {
      consumer.assign(List.of(partition));
      long end = findEnd.applyAsLong(consumer);
      long first = requireNonNull(consumer.beginningOffsets(List.of(partition)).get(partition));
      for (long window = FIRST_WINDOW; end > first; window *= 8) {
        long start = Math.max(first, end - window);
        ConsumerRecord<byte[], byte[]> last = lastBetween(consumer, start, end, clients.patience());
        if (last != null) {
          return Optional.ofNullable(last.value()).map(text -> new String(text, UTF_8));
        }
        end = start;
      }
      return Optional.empty();
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }

  /**
   * The true end. What a consumer takes for the end stops at another pipeline's open transaction,
   * and this one's last checkpoint may come after that.
   */
  private long end(Clients clients) {
    Admin admin = clients.admin();
    try {
      var offsets = admin.listOffsets(Map.of(partition, OffsetSpec.latest()));
      return Failures.await(offsets.partitionResult(partition)).offset();
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  private @Nullable ConsumerRecord<byte[], byte[]> lastBetween(
      KafkaConsumer<byte[], byte[]> consumer, long start, long end, Duration patience) {
    ConsumerRecord<byte[], byte[]> last = null;
    consumer.seek(partition, start);
    long progressed = System.nanoTime();
    for (long at = start; at < end; ) {
      for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(20))) {
        if (Arrays.equals(record.key(), key)) {
          last = record;
        }
      }
      long reached = consumer.position(partition);
      if (reached > at) {
        at = reached;
        progressed = System.nanoTime();
      } else if (System.nanoTime() - progressed > patience.toNanos()) {
        throw new TimeoutException("the end of " + partition.topic() + " cannot be read yet");
      }
    }
    return last;
  }
}
