package dev.thaw.firehose.kafka;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.records.ColumnTypes;
import dev.thaw.firehose.records.Limits;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;

/** The settings of the source, checked. */
record KafkaOptions(
    Settings settings,
    List<String> topics,
    Format format,
    Start start,
    boolean follow,
    Duration poll,
    ColumnTypes types,
    Limits limits) {
  enum Format {
    AUTO,
    JSON,
    DEBEZIUM
  }

  enum Start {
    EARLIEST,
    LATEST
  }

  static final Setting SERVERS = Setting.of("servers", "The brokers, as HOST:PORT with commas.");
  static final Setting TOPIC = Setting.shaping("topic", "The topic, or several with commas.");
  static final Setting FORMAT =
      Setting.shaping("format", "json or debezium. Default: by each record's fields.");
  static final Setting START = Setting.of("start", "earliest or latest. Default: earliest.");
  static final Setting FOLLOW =
      Setting.of("follow", "Whether to go on past the current end. Default: in a pipeline.");
  static final Setting POLL =
      Setting.of("poll", "How often to look for new partitions. Default: 5s.");
  static final Setting PROPERTIES =
      Setting.of("properties", "A file of properties for Kafka's clients, such as their secrets.");
  static final Setting PROPERTY =
      Setting.of("kafka.", "A property of Kafka's clients, such as kafka.security.protocol.");
  static final List<Setting> SETTINGS =
      Stream.of(
              List.of(SERVERS, TOPIC, FORMAT, START, FOLLOW, POLL, PROPERTIES, PROPERTY),
              ColumnTypes.SETTINGS,
              Limits.SETTINGS)
          .flatMap(List::stream)
          .toList();

  /** What exact, committed reading rests on. A shared file of properties cannot change these. */
  private static final Map<String, String> FIXED =
      Map.of(
          "isolation.level", "read_committed",
          "enable.auto.commit", "false",
          "auto.offset.reset", "none",
          "allow.auto.create.topics", "false");

  private static final Map<String, String> DEFAULTS =
      Map.of(
          "max.poll.records", "2000",
          "fetch.max.bytes", String.valueOf(16 << 20),
          "fetch.max.wait.ms", "100",
          "request.timeout.ms", "15000",
          "default.api.timeout.ms", "15000",
          "enable.metrics.push", "false");

  static KafkaOptions of(Settings settings) {
    var _ = settings.required(TOPIC.name());
    return new KafkaOptions(
        settings,
        settings.list(TOPIC.name()).stream().distinct().toList(),
        settings.choice(FORMAT.name(), Format.AUTO),
        settings.choice(START.name(), Start.EARLIEST),
        settings.flag(FOLLOW.name(), true),
        settings.duration(POLL.name(), Duration.ofSeconds(5)),
        new ColumnTypes(settings, false),
        new Limits(settings));
  }

  String servers() {
    return settings.required(SERVERS.name());
  }

  Map<String, Object> clientProperties() throws IOException {
    Map<String, Object> all = new HashMap<>(DEFAULTS);
    if (settings.text(PROPERTIES.name()).isPresent()) {
      Properties file = new Properties();
      try (Reader reader = Files.newBufferedReader(settings.path(PROPERTIES.name()))) {
        file.load(reader);
      }
      file.forEach((name, value) -> all.put((String) name, value));
    }
    Settings given = settings.under(PROPERTY.name());
    given
        .asMap()
        .forEach((name, value) -> {
          if (!FIXED.getOrDefault(name, value).equals(value)) {
            throw new ThawException(
                "%s must be %s: exact reading depends on it."
                    .formatted(given.label(name), FIXED.get(name)));
          }
          all.put(name, value);
        });
    all.putAll(FIXED);
    all.put("bootstrap.servers", servers());
    all.keySet().removeIf(name -> name.startsWith("group."));
    return all;
  }
}
