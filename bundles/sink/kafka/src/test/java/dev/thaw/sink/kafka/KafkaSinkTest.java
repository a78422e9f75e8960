package dev.thaw.sink.kafka;

import static dev.thaw.pipeline.testing.People.commit;
import static dev.thaw.pipeline.testing.People.delete;
import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.itest.kafka.TestBroker;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.testing.SinkContract;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class KafkaSinkTest extends SinkContract {
  private static final AtomicInteger TOPICS = new AtomicInteger();
  private static final Pattern IMAGE =
      Pattern.compile("\"(before|after)\":\\{\"id\":\\d+,\"name\":\"(\\w+)");
  private static TestBroker broker;

  private final String topic = "people-" + TOPICS.incrementAndGet();
  private final Map<String, String> settings =
      new HashMap<>(Map.of("servers", broker.servers(), "topic", topic));
  private String pipeline = "test";

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    broker =
        TestBroker.start(
            folder, Map.of("transaction.abort.timed.out.transaction.cleanup.interval.ms", "100"));
  }

  @AfterAll
  static void stop() {
    broker.close();
  }

  @Override
  protected SinkFactory factory() {
    return new KafkaSinks();
  }

  @Override
  protected SinkContext context() {
    return new SinkContext(pipeline, Settings.of(settings));
  }

  @Override
  protected boolean reloadReplaces() {
    return false;
  }

  @Override
  protected Optional<String> rejectedName() {
    return Optional.of("x".repeat(2 << 20));
  }

  @Override
  protected List<String> names() throws Exception {
    List<String> names = new ArrayList<>();
    for (String record : records()) {
      for (Matcher image = IMAGE.matcher(record); image.find(); ) {
        if (image.group(1).equals("after")) {
          names.add(image.group(2));
        } else {
          names.remove(image.group(2));
        }
      }
    }
    return names;
  }

  @Test
  void updateIsOneEventAndATombstoneFollowsADelete() throws Exception {
    store(
        "1",
        commit(row(Op.UPDATE_BEFORE, 1, "Ada"), row(Op.UPDATE_AFTER, 1, "Al"), delete(2, "Bo")));
    assertThat(records())
        .satisfiesExactly(
            update ->
                assertThat(update).startsWith("{\"id\":1} {\"before\":{").contains("\"op\":\"u\""),
            delete -> assertThat(delete).startsWith("{\"id\":2} ").contains("\"op\":\"d\""),
            tombstone -> assertThat(tombstone).isEqualTo("{\"id\":2} null"));
  }

  @Test
  void schemasAreAddedAndTombstonesLeftOutIfAsked() throws Exception {
    settings.putAll(Map.of("schemas", "true", "tombstones", "false"));
    store("1", commit(delete(2, "Bo")));
    assertThat(records())
        .singleElement()
        .asString()
        .startsWith("{\"schema\":")
        .contains("} {\"schema\":");
  }

  @Test
  void plainJsonIsTheRowOrATombstone() throws Exception {
    settings.putAll(Map.of("format", "json", "key", "name"));
    store(
        "1",
        commit(insert(1, "Ada"), row(Op.UPDATE_BEFORE, 1, "Ada"), row(Op.UPDATE_AFTER, 1, "Al")));
    assertThat(records())
        .containsExactly(
            "{\"name\":\"Ada\"} {\"id\":1,\"name\":\"Ada\"}",
            "{\"name\":\"Ada\"} null",
            "{\"name\":\"Al\"} {\"id\":1,\"name\":\"Al\"}");
  }

  @Test
  void plainJsonWithNoKeyRefusesADelete() {
    settings.putAll(Map.of("format", "json", "key", "none"));
    assertThatThrownBy(() -> store("1", commit(delete(1, "Ada"))))
        .hasMessageContaining("Set sink.key");
  }

  @Test
  void rowsWithNoKeyStayInOnePartition() throws Exception {
    settings.putAll(Map.of("key", "none", "partitions", "3", "kafka.batch.size", "1"));
    store("1", commit(IntStream.range(0, 50).mapToObj(i -> insert(i, "n")).toArray(Row[]::new)));
    assertThat(records()).hasSize(50).allMatch(record -> record.startsWith("null "));
  }

  @Test
  void transactionIsDueByItsSizeOrItsAge() throws Exception {
    settings.put("transaction.bytes", "1KB");
    try (Sink sink = open()) {
      sink.write(commit(insert(1, "Ada")), Set.of());
      assertThat(sink.isDue()).isFalse();
      sink.write(commit(insert(2, "x".repeat(1024))), Set.of());
      assertThat(sink.isDue()).isTrue();
      sink.commit("1");
      assertThat(sink.isDue()).isFalse();
    }
    settings.put("transaction.time", "0s");
    try (Sink sink = open()) {
      sink.write(commit(insert(3, "Cy")), Set.of());
      assertThat(sink.isDue()).isTrue();
    }
  }

  @Test
  void topicsOwnLimitDecidesWhatIsTooLarge() throws Exception {
    create(topic, Map.of("max.message.bytes", "4000000"));
    byte[] noise = new byte[1_500_000];
    new Random(1).nextBytes(noise);
    String large = HexFormat.of().formatHex(noise);
    store("1", commit(insert(1, large)));
    assertThatThrownBy(() ->
            store("2", commit(row(Op.UPDATE_BEFORE, 1, large), row(Op.UPDATE_AFTER, 1, large))))
        .isInstanceOfSatisfying(RejectedException.class, e -> assertThat(e.index()).hasValue(1));
  }

  @Test
  void checkpointIsFoundBehindThoseOfAnotherPipeline() throws Exception {
    store("mine");
    pipeline = "other";
    try (Sink sink = open()) {
      assertThat(sink.checkpoint()).isEmpty();
      for (int i = 0; i < 40; i++) {
        sink.commit("theirs");
      }
    }
    pipeline = "test";
    assertThat(checkpoint()).contains("mine");
  }

  @Test
  void openTransactionOfAnotherNeverYieldsAnOldCheckpoint() throws Exception {
    store("1");
    try (Sink sink = open();
        KafkaProducer<String, String> other = broker.producer(Map.of("transactional.id", topic))) {
      other.initTransactions();
      other.beginTransaction();
      other.send(new ProducerRecord<>(topic + ".checkpoints", "other", "x")).get();
      sink.commit("2");
      settings.put("kafka.max.block.ms", "1000");
      assertThatThrownBy(this::open).isInstanceOf(OutageException.class);
      other.commitTransaction();
    }
    settings.remove("kafka.max.block.ms");
    assertThat(checkpoint()).contains("2");
  }

  @Test
  void checkpointGoesWithADeletedTopic() throws Exception {
    store("1", commit(insert(1, "Ada")));
    try (Admin admin = broker.admin()) {
      admin.deleteTopics(List.of(topic)).all().get();
      while (admin.listTopics().names().get().contains(topic)) {
        Thread.sleep(10);
      }
    }
    assertThat(checkpoint()).isEmpty();
  }

  @Test
  void topicWhereCheckpointsWouldExpireIsRefused() throws Exception {
    create(topic + ".checkpoints", Map.of("cleanup.policy", "compact,delete"));
    assertThatThrownBy(this::open)
        .isInstanceOf(ThawException.class)
        .hasMessageContaining("would expire");
  }

  @Test
  void compactedTopicNeedsAKey() throws Exception {
    create(topic, Map.of("cleanup.policy", "compact"));
    settings.put("key", "none");
    assertThatThrownBy(() -> store("1", commit(insert(1, "Ada"))))
        .hasMessageContaining("compacted");
  }

  @Test
  void transactionThatTimedOutIsAnOutageAndNoRival() throws Exception {
    settings.put("kafka.transaction.timeout.ms", "300");
    try (Sink sink = open()) {
      sink.write(commit(insert(1, "Ada")), Set.of());
      Thread.sleep(1_500);
      assertThatThrownBy(() -> sink.commit("1")).isInstanceOf(OutageException.class);
    }
    assertThat(checkpoint()).isEmpty();
    assertThat(names()).isEmpty();
  }

  @Test
  void brokerThatIsAwayIsAnOutageAndLosesOnlyTheOpenTransaction() throws Exception {
    store("1", commit(insert(1, "Ada")));
    settings.put("kafka.max.block.ms", "1000");
    try (Sink sink = open()) {
      broker.close();
      assertThatThrownBy(() -> store(sink, "2", commit(insert(2, "Bo"))))
          .isInstanceOf(OutageException.class);
      assertThatThrownBy(this::open).isInstanceOf(OutageException.class);
    } finally {
      broker.restart();
    }
    settings.remove("kafka.max.block.ms");
    assertThat(checkpoint()).contains("1");
    assertThat(names()).containsExactly("Ada");
  }

  @Test
  void mistakesInSettingsAreNoOutageAndShowNoSecret() {
    settings.put("kafka.acks", "1");
    assertThatThrownBy(this::open).hasMessageContaining("Cannot set kafka.acks");
    settings.remove("kafka.acks");
    settings.put("topic", "no spaces");
    assertThatThrownBy(this::open)
        .isInstanceOf(ThawException.class)
        .hasMessageContaining("no spaces");
    settings.put("kafka.security.protocol", "SASL_PLAINTEXT");
    settings.put("kafka.sasl.jaas.config", "Login required password=hush hush;");
    assertThatThrownBy(this::open)
        .hasMessage("kafka.sasl.jaas.config is missing or not valid.")
        .hasNoCause();
  }

  @Test
  void fileOfPropertiesCountsExceptWhereItWouldWeakenDelivery(@TempDir Path folder)
      throws Exception {
    Path file =
        Files.writeString(folder.resolve("client.properties"), "acks=0\nmax.request.size=2000");
    settings.put("properties", file.toString());
    store("1", commit(insert(1, "Ada")));
    assertThatThrownBy(() -> store("2", commit(insert(2, "x".repeat(2000)))))
        .isInstanceOf(RejectedException.class);
  }

  private static void create(String name, Map<String, String> configs) throws Exception {
    try (Admin admin = broker.admin()) {
      admin.createTopics(List.of(new NewTopic(name, 1, (short) 1).configs(configs))).all().get();
      while (!admin.listTopics().names().get().contains(name)) {
        Thread.sleep(10);
      }
    }
  }

  /** The committed records of the first partition, each as its key and its value. */
  private List<String> records() throws Exception {
    TopicPartition first = new TopicPartition(topic, 0);
    List<String> records = new ArrayList<>();
    try (Admin admin = broker.admin();
        KafkaConsumer<String, String> consumer =
            broker.consumer(
                Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", "10"))) {
      long end =
          admin
              .listOffsets(Map.of(first, OffsetSpec.latest()))
              .partitionResult(first)
              .get()
              .offset();
      consumer.assign(List.of(first));
      consumer.seek(first, 0);
      while (consumer.position(first) < end) {
        consumer.poll(Duration.ofMillis(20)).forEach(r -> records.add(r.key() + " " + r.value()));
      }
    }
    return records;
  }
}
