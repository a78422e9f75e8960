package dev.thaw.sink.kafka;

import dev.thaw.base.Setting;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.swap.Provided;
import java.util.List;
import org.apache.kafka.common.KafkaException;
import org.osgi.service.component.annotations.Component;

/** Opens sinks on Kafka topics. */
@Component
@Provided(name = "kafka")
public final class KafkaSinks implements SinkFactory {
  private static final List<Setting> SETTINGS =
      List.of(
          Setting.of("servers", "The brokers, as HOST:PORT with commas."),
          Setting.of(
              "topic", "The topic, which is created if need be; default the pipeline's name."),
          Setting.of(
              "partitions", "Those of a topic that is created; default the brokers' choice."),
          Setting.shaping(
              "key", "The columns of a record's key, or none; default the source's key."),
          Setting.of("format", "debezium (the default), or json for the row alone."),
          Setting.of("schemas", "Whether Debezium's events carry Connect's schema; default false."),
          Setting.of("tombstones", "Whether one follows each of Debezium's deletes; default true."),
          Setting.of("transaction.bytes", "The size at which a transaction ends; default 64MB."),
          Setting.of("transaction.time", "The age at which a transaction ends; default 5s."),
          Setting.of(
              "checkpoints", "The compacted topic for checkpoints; default TOPIC.checkpoints."),
          Setting.of(
              "properties", "A file of properties for Kafka's clients, such as their secrets."),
          Setting.of("kafka.", "A property of Kafka's clients, such as kafka.security.protocol."));

  @Override
  public List<Setting> settings() {
    return SETTINGS;
  }

  @Override
  public Sink open(SinkContext context) throws OutageException {
    Options options = Options.of(context);
    Clients clients = new Clients(context.settings(), options);
    try {
      Topics topics = Topics.prepare(options, clients);
      new Checkpoints(options, topics).check(clients, context.mustFit());
      return KafkaSink.open(options, clients, topics);
    } catch (KafkaException e) {
      throw Failures.outage("Cannot open " + options.destination(), e);
    }
  }
}
