package dev.thaw.firehose.kafka;

import static dev.thaw.firehose.Reading.batches;
import static dev.thaw.firehose.Reading.drain;
import static dev.thaw.firehose.Reading.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseContract;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Reading;
import dev.thaw.itest.kafka.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaFirehoseTest extends FirehoseContract {
  private static final String LOGIN =
      "org.apache.kafka.common.security.plain.PlainLoginModule required ";
  private static final String PASSWORD = "open-sesame";

  private static TestBroker broker;
  private static Admin admin;
  private static KafkaProducer<String, String> producer;
  private static Path keys;

  private String topic;

  @BeforeAll
  static void start(@TempDir Path home) throws Exception {
    keys = home.resolve("keys.p12");
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String arguments =
        "-genkeypair -keyalg EC -dname CN=broker -ext san=ip:127.0.0.1 -storepass " + PASSWORD;
    List<String> command = new ArrayList<>(List.of(keytool, "-keystore", keys.toString()));
    command.addAll(List.of(arguments.split(" ", -1)));
    assertThat(new ProcessBuilder(command).start().waitFor()).isZero();
    broker =
        TestBroker.start(
            home.resolve("data"),
            Map.of(
                "listener.security.protocol.map",
                TestBroker.protocols("SASL_SSL"),
                "sasl.enabled.mechanisms",
                "PLAIN",
                "listener.name.secure.plain.sasl.jaas.config",
                LOGIN + "user_ada=\"" + PASSWORD + "\";",
                "ssl.keystore.location",
                keys.toString(),
                "ssl.keystore.password",
                PASSWORD));
    admin = broker.admin();
    producer = broker.producer(Map.of("compression.type", "zstd"));
  }

  @AfterAll
  static void stop() {
    producer.close();
    admin.close();
    broker.close();
  }

  @BeforeEach
  void newTopic() throws Exception {
    topic = broker.newTopic(1);
  }

  @Override
  protected void append(int firstId, int count) {
    for (int id = firstId; id < firstId + count; id++) {
      var _ = producer.send(row(0, id));
    }
    producer.flush();
  }

  @Override
  protected Optional<String> appendBadRecord() throws Exception {
    producer.send(new ProducerRecord<>(topic, "{\"id\":")).get();
    return Optional.of("{\"id\":");
  }

  @Override
  protected Firehose open(boolean follow, Position after) throws IOException {
    return open(after, Map.of("follow", String.valueOf(follow)));
  }

  @Override
  protected boolean belongsToFirehose(Thread thread) {
    return super.belongsToFirehose(thread) || thread.getName().startsWith("kafka-admin-client");
  }

  @Test
  void readsCommittedRecordsOnlyAndEndsPastTheLastMarker() throws Exception {
    try (KafkaProducer<String, String> writer =
        broker.producer(Map.of("transactional.id", topic))) {
      writer.initTransactions();
      for (int id = 0; id < 4; id++) {
        writer.beginTransaction();
        writer.send(row(0, id)).get();
        writer.send(new ProducerRecord<>(topic, "key", null)).get();
        if (id % 2 == 0) {
          writer.commitTransaction();
        } else {
          writer.abortTransaction();
        }
      }
      writer.beginTransaction();
      writer.send(row(0, 4)).get();
      try (Firehose firehose = open(false, null)) {
        assertThat(drain(firehose)).containsExactly(0, 2);
      }
    }
  }

  @Test
  void takesUpANewPartitionFromItsStartAndKeepsAllOffsets() throws Exception {
    append(0, 2);
    Position start;
    try (Firehose firehose = open(null, Map.of("start", "latest", "poll", "50ms"))) {
      start = ((Batch) firehose.read(Reading.PATIENCE)).end();
      admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2))).all().get();
      producer.send(row(1, 7)).get();
      assertThat(id(firehose.nextRow())).isEqualTo(7);
    }
    append(8, 1);
    try (Firehose firehose = open(false, start)) {
      assertThat(drain(firehose)).containsExactlyInAnyOrder(7, 8);
    }
  }

  @Test
  void anOffsetLostToRetentionIsAnErrorAndSoIsANamesake() throws Exception {
    append(0, 2);
    Position end;
    try (Firehose firehose = open(false, null)) {
      end = batches(firehose).getLast().end();
    }
    append(2, 3);
    admin
        .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(4)))
        .all()
        .get();
    assertThatThrownBy(() -> open(false, end)).hasMessageContainingAll("offset 2", "retention");
    Position others = new Position(end.text().replaceFirst(",[^,]+,", ",another,"));
    assertThatThrownBy(() -> open(false, others)).hasMessageContaining("deleted and made anew");
    try (Firehose ahead = open(true, new Position(end.text() + "00"))) {
      assertThatThrownBy(ahead::hasMore).hasMessageContaining("offset 200");
    }
    try (Firehose firehose = open(false, null)) {
      assertThat(drain(firehose)).containsExactly(4);
    }
  }

  @Test
  void waitsOutARestartOfTheBroker() throws Exception {
    append(0, 1);
    try (Firehose firehose = open(null, Map.of("poll", "50ms"))) {
      assertThat(id(firehose.nextRow())).isZero();
      broker.restart();
      append(1, 1);
      assertThat(id(firehose.nextRow())).isOne();
    }
  }

  @Test
  void commitsNothingAndCreatesNothing() throws Exception {
    append(0, 2);
    try (Firehose firehose = open(null, Map.of("follow", "false", "kafka.group.id", "team"))) {
      assertThat(drain(firehose)).hasSize(2);
    }
    assertThat(admin.listGroups().all().get()).isEmpty();
    assertThatThrownBy(() -> open(null, Map.of("topic", "nowhere")))
        .hasMessageContaining("no such topic");
    assertThatThrownBy(() -> open(null, Map.of("kafka.isolation.level", "read_uncommitted")))
        .hasMessageContaining("must be read_committed");
  }

  @Test
  void passesSaslAndTlsThroughAndRepeatsNoSecret() throws Exception {
    append(0, 1);
    try (Firehose firehose = openSecurely("username=\"ada\" password=\"" + PASSWORD + "\";")) {
      assertThat(drain(firehose)).containsExactly(0);
    }
    assertThatThrownBy(() -> openSecurely("username=\"ada\" password=\"guess\";"))
        .hasMessageContaining("Authentication failed");
    assertThatThrownBy(() -> openSecurely("username=\"ada\" password=open sesame;"))
        .hasMessageContaining("sasl.jaas.config")
        .hasMessageNotContaining("sesame")
        .hasNoCause();
  }

  private Firehose openSecurely(String credentials) throws IOException {
    Path file =
        Files.writeString(
            directory.resolve("client.properties"), "sasl.jaas.config=" + LOGIN + credentials);
    return open(
        null,
        Map.of(
            "servers",
            broker.secureServers(),
            "follow",
            "false",
            "properties",
            file.toString(),
            "kafka.security.protocol",
            "SASL_SSL",
            "kafka.sasl.mechanism",
            "PLAIN",
            "kafka.ssl.truststore.location",
            keys.toString(),
            "kafka.ssl.truststore.password",
            PASSWORD));
  }

  private Firehose open(Position after, Map<String, String> more) throws IOException {
    Map<String, String> settings =
        new HashMap<>(Map.of("servers", broker.servers(), "topic", topic));
    settings.putAll(more);
    return new KafkaFirehoses().open(Settings.of(settings), after);
  }

  private ProducerRecord<String, String> row(int partition, int id) {
    return new ProducerRecord<>(topic, partition, null, "{\"id\":" + id + "}");
  }
}
