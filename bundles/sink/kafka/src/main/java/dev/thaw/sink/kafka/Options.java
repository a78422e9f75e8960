package dev.thaw.sink.kafka;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.pipeline.SinkContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The sink's own settings, checked before any broker is asked.
 *
 * @param key the key's fields; absent for those of the source
 */
record Options(
    String pipeline,
    String servers,
    String topic,
    Optional<Integer> partitions,
    String checkpoints,
    Optional<List<String>> key,
    Encoding encoding,
    boolean schemas,
    boolean tombstones,
    long transactionBytes,
    Duration transactionTime) {

  enum Encoding {
    DEBEZIUM,
    JSON
  }

  static Options of(SinkContext context) {
    Settings settings = context.settings();
    String topic = settings.text("topic").orElse(context.pipeline());
    Options options =
        new Options(
            context.pipeline(),
            settings.required("servers"),
            topic,
            Optional.of(settings.count("partitions", 0)).filter(count -> count > 0),
            settings.text("checkpoints").orElse(topic + ".checkpoints"),
            context.key(),
            settings.choice("format", Encoding.DEBEZIUM),
            settings.flag("schemas", false),
            settings.flag("tombstones", true),
            settings.bytes("transaction.bytes", 64 << 20),
            settings.duration("transaction.time", Duration.ofSeconds(5)));
    if (options.encoding == Encoding.JSON && (options.schemas || !options.tombstones)) {
      throw new ThawException(
          "The settings sink.schemas and sink.tombstones are for sink.format = debezium.");
    }
    if (options.checkpoints.equals(topic)) {
      throw new ThawException("The settings sink.checkpoints and sink.topic must name two topics.");
    }
    return options;
  }

  String destination() {
    return "the topic " + topic + " at " + servers;
  }
}
