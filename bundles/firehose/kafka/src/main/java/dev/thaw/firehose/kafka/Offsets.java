package dev.thaw.firehose.kafka;

import static java.util.stream.Collectors.joining;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Position;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.kafka.common.TopicPartition;

/** The next offset of every partition, and the id of each topic, which tells it from a namesake. */
final class Offsets {
  private static final String VERSION = "kafka:1";

  private record Topic(String id, List<Long> next) {}

  private final Map<String, Topic> topics = new TreeMap<>();

  static Offsets parse(Position position) {
    Offsets offsets = new Offsets();
    List<String> parts = List.of(position.text().split(";", -1));
    try {
      if (!parts.getFirst().equals(VERSION)) {
        throw new IllegalArgumentException(parts.getFirst());
      }
      for (String part : parts.subList(1, parts.size())) {
        String[] fields = part.split(",", -1);
        List<Long> next = Arrays.stream(fields).skip(2).map(Long::valueOf).toList();
        offsets.topics.put(fields[0], new Topic(fields[1], new ArrayList<>(next)));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new ThawException(
          "The saved position is not one in Kafka, or is a later version's.", e);
    }
    return offsets;
  }

  Position position() {
    StringBuilder text = new StringBuilder(VERSION);
    topics.forEach((name, topic) -> {
      text.append(';').append(name).append(',').append(topic.id());
      text.append(topic.next().stream().map(offset -> "," + offset).collect(joining()));
    });
    return new Position(text.toString());
  }

  boolean has(String topic) {
    return topics.containsKey(topic);
  }

  /** Takes up a topic or its new partitions, which start at 0, and returns all its partitions. */
  List<TopicPartition> extend(String name, String id, int partitions) {
    Topic topic = topics.computeIfAbsent(name, _ -> new Topic(id, new ArrayList<>()));
    if (!topic.id().equals(id)) {
      throw new ThawException(
          "The topic %s has been deleted and made anew since it was read. Start anew."
              .formatted(name));
    }
    while (topic.next().size() < partitions) {
      topic.next().add(0L);
    }
    return IntStream.range(0, topic.next().size())
        .mapToObj(p -> new TopicPartition(name, p))
        .toList();
  }

  long get(TopicPartition partition) {
    return next(partition).get(partition.partition());
  }

  void set(TopicPartition partition, long offset) {
    next(partition).set(partition.partition(), offset);
  }

  private List<Long> next(TopicPartition partition) {
    return Objects.requireNonNull(topics.get(partition.topic())).next();
  }
}
