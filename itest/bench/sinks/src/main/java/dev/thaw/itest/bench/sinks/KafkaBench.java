package dev.thaw.itest.bench.sinks;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Batch;
import dev.thaw.format.DebeziumEvents;
import dev.thaw.format.DebeziumEvents.Event;
import dev.thaw.itest.kafka.TestBroker;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.sink.kafka.KafkaSinks;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** The peer sends the very bytes that the sink does, but has them ready before the clock starts. */
final class KafkaBench {
  private static final Map<String, Object> AS_THE_SINK =
      Map.of("batch.size", 256 << 10, "linger.ms", 20, "compression.type", "lz4");

  private final List<List<Batch>> transactions = new ArrayList<>();
  private final List<List<Event>> events = new ArrayList<>();
  private final Set<Long> counts = new HashSet<>();
  private final Race race = new Race();
  private final TestBroker broker;

  private KafkaBench(TestBroker broker) {
    this.broker = broker;
    Orders orders = new Orders();
    transactions.addAll(orders.load);
    transactions.addAll(orders.changes);
    for (List<Batch> batches : transactions) {
      events.add(
          batches.stream()
              .flatMap(b -> DebeziumEvents.of(b, List.of("id"), false).stream())
              .toList());
    }
  }

  static void run() throws Exception {
    Path folder = Files.createTempDirectory("thaw-kafka-");
    try (TestBroker broker = TestBroker.start(folder)) {
      KafkaBench bench = new KafkaBench(broker);
      Race.rounds(() -> {
        bench.thaw();
        bench.peer("bare producer, Kafka's defaults", Map.of());
        bench.peer("bare producer, the sink's tuning", AS_THE_SINK);
      });
      int changes = Orders.ROWS + Orders.CHANGES;
      bench.race.report("Kafka, " + changes + " of Debezium's events", changes);
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }

  private void thaw() throws Exception {
    String topic = broker.newTopic(1);
    Settings settings = Settings.of(Map.of("servers", broker.servers(), "topic", topic));
    try (Sink sink = new KafkaSinks().open(new SinkContext("orders", settings))) {
      race.time("Thaw", () -> Orders.deliver(sink, transactions));
    }
    check(topic);
  }

  private void peer(String name, Map<String, Object> tuning) throws Exception {
    String topic = broker.newTopic(1);
    Map<String, Object> config = new HashMap<>(tuning);
    config.putAll(
        Map.of(
            "bootstrap.servers",
            broker.servers(),
            "transactional.id",
            topic,
            "retry.backoff.ms",
            20));
    try (var producer =
        new KafkaProducer<>(config, new ByteArraySerializer(), new ByteArraySerializer())) {
      producer.initTransactions();
      race.time(name, () -> send(producer, topic));
    }
    check(topic);
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure fails the commit.
  private void send(KafkaProducer<byte[], byte[]> producer, String topic) {
    for (List<Event> transaction : events) {
      producer.beginTransaction();
      for (Event event : transaction) {
        producer.send(new ProducerRecord<>(topic, event.key(), event.value()));
        if (event.deletes()) {
          producer.send(new ProducerRecord<>(topic, event.key(), null));
        }
      }
      producer.commitTransaction();
    }
  }

  /** Every contender has to leave as many records. The last marker may still be on its way. */
  private void check(String topic) throws Exception {
    Thread.sleep(200);
    TopicPartition partition = new TopicPartition(topic, 0);
    try (Admin admin = broker.admin()) {
      counts.add(
          admin
              .listOffsets(Map.of(partition, OffsetSpec.latest()))
              .partitionResult(partition)
              .get()
              .offset());
    }
    if (counts.size() > 1) {
      throw new IllegalStateException("The topics differ in length: " + counts);
    }
  }
}
