package dev.thaw.sink.kafka;

import static java.util.Objects.requireNonNull;

import dev.thaw.base.ThawException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.config.TopicConfig;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;

/**
 * What the brokers say about the sink's topic, once it and the topic for checkpoints exist.
 *
 * @param id differs between a topic and a later one of the same name
 * @param largestBatch in bytes
 */
record Topics(Uuid id, int largestBatch, boolean compacted) {
  /** Only closed segments are compacted, so they are small. */
  private static final Map<String, String> FOR_CHECKPOINTS =
      Map.of(
          TopicConfig.CLEANUP_POLICY_CONFIG,
          TopicConfig.CLEANUP_POLICY_COMPACT,
          TopicConfig.SEGMENT_BYTES_CONFIG,
          String.valueOf(8 << 20));

  private record Found(Uuid id, Config config) {
    String get(String property) {
      ConfigEntry entry = config.get(property);
      if (entry == null) {
        throw new ThawException("Cannot read a topic's " + property + ": allow DescribeConfigs.");
      }
      return entry.value();
    }
  }

  static Topics prepare(Options options, Clients clients) {
    Admin admin = clients.admin();
    try {
      Found topic =
          findOrCreate(
              admin, new NewTopic(options.topic(), options.partitions(), Optional.empty()));
      NewTopic compacted = new NewTopic(options.checkpoints(), Optional.of(1), Optional.empty());
      String policy =
          findOrCreate(admin, compacted.configs(FOR_CHECKPOINTS))
              .get(TopicConfig.CLEANUP_POLICY_CONFIG);
      if (policy.contains(TopicConfig.CLEANUP_POLICY_DELETE)) {
        throw new ThawException(
            "Cannot keep checkpoints in the topic %s, where they would expire. Set its cleanup.policy to compact."
                .formatted(options.checkpoints()));
      }
      return new Topics(
          topic.id(),
          Integer.parseInt(topic.get(TopicConfig.MAX_MESSAGE_BYTES_CONFIG)),
          topic
              .get(TopicConfig.CLEANUP_POLICY_CONFIG)
              .contains(TopicConfig.CLEANUP_POLICY_COMPACT));
    } finally {
      admin.close(Duration.ZERO);
    }
  }

  /** Asks first, since a user who may write to a topic need not be allowed to create one. */
  private static Found findOrCreate(Admin admin, NewTopic topic) {
    String name = topic.name();
    try {
      return find(admin, name);
    } catch (UnknownTopicOrPartitionException _) {
      try {
        var created = admin.createTopics(List.of(topic));
        return new Found(
            Failures.await(created.topicId(name)), Failures.await(created.config(name)));
      } catch (TopicExistsException _) {
        return find(admin, name);
      }
    }
  }

  private static Found find(Admin admin, String name) {
    ConfigResource resource = new ConfigResource(ConfigResource.Type.TOPIC, name);
    var described = Failures.await(admin.describeTopics(List.of(name)).allTopicNames());
    var configs = Failures.await(admin.describeConfigs(List.of(resource)).all());
    return new Found(
        requireNonNull(described.get(name)).topicId(), requireNonNull(configs.get(resource)));
  }
}
