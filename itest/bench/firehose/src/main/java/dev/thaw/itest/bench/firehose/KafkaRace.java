package dev.thaw.itest.bench.firehose;

import dev.thaw.base.Settings;
import dev.thaw.firehose.kafka.KafkaFirehoses;
import dev.thaw.firehose.records.ColumnTypes;
import dev.thaw.firehose.records.JsonRows;
import dev.thaw.firehose.records.JsonValues;
import dev.thaw.firehose.records.Limits;
import dev.thaw.itest.kafka.TestBroker;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import tools.jackson.core.JsonParser;

/** The Kafka firehose beside a loop over a consumer with the same properties and parser. */
final class KafkaRace {
  private static final int PARTITIONS = 4;
  private static final int FIELDS = 5_000_000;

  private KafkaRace() {}

  static void run(Path folder) throws Exception {
    Race.printHeader("Bare consumer");
    try (TestBroker broker = TestBroker.start(folder)) {
      for (int width : List.of(5, 100)) {
        String topic = broker.newTopic(PARTITIONS);
        int records = FIELDS / width;
        fill(broker, topic, new Data(width, true).lines(), records);
        Map<String, String> settings =
            Map.of("servers", broker.servers(), "topic", topic, "follow", "false");
        Race.run(
            "JSON, " + width + " columns",
            List.of(
                () -> Tally.of(new KafkaFirehoses(), settings),
                () -> bare(broker, topic, records)));
      }
    }
  }

  private static void fill(TestBroker broker, String topic, List<String> lines, int records) {
    try (KafkaProducer<String, String> producer = broker.producer(Map.of("batch.size", "262144"))) {
      for (int i = 0; i < records; i++) {
        var _ = producer.send(new ProducerRecord<>(topic, lines.get(i % lines.size())));
      }
    }
  }

  private static Tally bare(TestBroker broker, String topic, int records) {
    Settings none = Settings.of(Map.of());
    JsonRows rows = new JsonRows(new ColumnTypes(none, false), new Limits(none));
    Map<String, Object> properties =
        Map.of(
            "bootstrap.servers", broker.servers(),
            "isolation.level", "read_committed",
            "auto.offset.reset", "earliest",
            "max.poll.records", "2000",
            "enable.metrics.push", "false");
    var consumer =
        new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    try {
      consumer.assign(
          IntStream.range(0, PARTITIONS).mapToObj(p -> new TopicPartition(topic, p)).toList());
      Tally tally = new Tally();
      while (tally.rows < records) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(Duration.ofMillis(100))) {
          try (JsonParser parser = JsonValues.parser(record.value())) {
            tally.add(rows.only(parser));
          }
        }
      }
      return tally;
    } finally {
      consumer.close(CloseOptions.timeout(Duration.ZERO));
    }
  }
}
