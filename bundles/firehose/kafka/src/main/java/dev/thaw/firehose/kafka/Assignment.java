package dev.thaw.firehose.kafka;

import static java.util.Objects.requireNonNull;

import dev.thaw.base.ThawException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.common.TopicPartition;

/** The partitions that a consumer reads: where each starts, how far it is, and where it stops. */
final class Assignment {
  private final KafkaOptions options;
  private final Consumer<?, ?> consumer;
  private final Offsets offsets;
  private final List<TopicPartition> partitions = new ArrayList<>();
  private final Map<TopicPartition, Long> stops = new HashMap<>();

  Assignment(KafkaOptions options, Consumer<?, ?> consumer, Offsets offsets) {
    this.options = options;
    this.consumer = consumer;
    this.offsets = offsets;
  }

  /**
   * Starts each partition at its saved offset, which must still be there, or as the settings say.
   */
  void begin(Collection<TopicDescription> topics) {
    List<String> unread = options.topics().stream().filter(name -> !offsets.has(name)).toList();
    extend(topics);
    Map<TopicPartition, Long> firsts = consumer.beginningOffsets(partitions);
    Map<TopicPartition, Long> ends = consumer.endOffsets(partitions);
    for (TopicPartition partition : partitions) {
      long first = requireNonNull(firsts.get(partition));
      long end = requireNonNull(ends.get(partition));
      if (unread.contains(partition.topic())) {
        offsets.set(partition, options.start() == KafkaOptions.Start.EARLIEST ? first : end);
        consumer.seek(partition, offsets.get(partition));
      } else if (offsets.get(partition) < first) {
        throw lost(partition, offsets.get(partition));
      }
    }
    if (!options.follow()) {
      stops.putAll(ends);
    }
  }

  /** Takes up the partitions that are new. */
  void extend(Collection<TopicDescription> topics) {
    List<TopicPartition> added = new ArrayList<>();
    for (TopicDescription topic : topics) {
      added.addAll(
          offsets.extend(topic.name(), topic.topicId().toString(), topic.partitions().size()));
    }
    added.removeAll(consumer.assignment());
    if (!added.isEmpty()) {
      partitions.addAll(added);
      consumer.assign(partitions);
      added.forEach(partition -> consumer.seek(partition, offsets.get(partition)));
    }
  }

  int size() {
    return partitions.size();
  }

  /** The first offset that is not to be read. */
  long stop(TopicPartition partition) {
    return stops.getOrDefault(partition, Long.MAX_VALUE);
  }

  /** Notes where a partition goes on, which may be past markers and aborted records. */
  void advance(TopicPartition partition, long next) {
    offsets.set(partition, Math.max(offsets.get(partition), Math.min(next, stop(partition))));
    if (next >= stop(partition)) {
      consumer.pause(List.of(partition));
    }
  }

  boolean isFinished() {
    return !options.follow() && partitions.stream().allMatch(p -> offsets.get(p) >= stop(p));
  }

  static ThawException lost(TopicPartition partition, long offset) {
    return new ThawException(
        ("Cannot read %s from offset %d: Kafka no longer has it, through retention or truncation,"
                + " so records would be missed. Start anew.")
            .formatted(partition, offset));
  }
}
