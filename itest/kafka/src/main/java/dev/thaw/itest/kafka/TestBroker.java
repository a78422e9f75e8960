package dev.thaw.itest.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.atomic.AtomicInteger;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.metadata.storage.Formatter;
import org.jspecify.annotations.Nullable;

/** One broker in this process, on loopback, with transactions and without automatic topics. */
public final class TestBroker implements AutoCloseable {
  /** The name of a second listener, which {@link #start(Path, Map)} can secure. */
  public static final String SECURE = "SECURE";

  private final String servers = "127.0.0.1:" + freePort();
  private final String secureServers = "127.0.0.1:" + freePort();
  private final Map<String, String> config = new HashMap<>();
  private final AtomicInteger topics = new AtomicInteger();
  private @Nullable KafkaRaftServer server;

  private TestBroker(Path directory, Map<String, String> overrides) throws IOException {
    String controller = "127.0.0.1:" + freePort();
    config.put("process.roles", "broker,controller");
    config.put("node.id", "1");
    config.put("log.dirs", directory.toString());
    config.put(
        "listeners",
        "PLAINTEXT://%s,SECURE://%s,CONTROLLER://%s".formatted(servers, secureServers, controller));
    config.put("listener.security.protocol.map", protocols("PLAINTEXT"));
    config.put("controller.listener.names", "CONTROLLER");
    config.put("controller.quorum.voters", "1@" + controller);
    config.put("auto.create.topics.enable", "false");
    config.put("group.initial.rebalance.delay.ms", "0");
    config.put("offsets.topic.num.partitions", "1");
    config.put("offsets.topic.replication.factor", "1");
    config.put("transaction.state.log.num.partitions", "1");
    config.put("transaction.state.log.replication.factor", "1");
    config.put("transaction.state.log.min.isr", "1");
    config.put("log.cleaner.dedupe.buffer.size", String.valueOf(2 << 20));
    config.put("broker.heartbeat.interval.ms", "200");
    config.put("broker.session.timeout.ms", "6000");
    config.putAll(overrides);
  }

  /** Starts a broker that keeps its data in an empty directory. */
  public static TestBroker start(Path directory) throws Exception {
    return start(directory, Map.of());
  }

  /** The same, with other broker properties. */
  public static TestBroker start(Path directory, Map<String, String> overrides) throws Exception {
    TestBroker broker = new TestBroker(directory, overrides);
    new Formatter()
        .setPrintStream(new PrintStream(OutputStream.nullOutputStream(), false, UTF_8))
        .setNodeId(1)
        .setClusterId(Uuid.randomUuid().toString())
        .addDirectory(directory.toString())
        .setMetadataLogDirectory(directory.toString())
        .setControllerListenerName("CONTROLLER")
        .run();
    broker.restart();
    return broker;
  }

  /** A {@code listener.security.protocol.map} with this protocol for {@link #SECURE}. */
  public static String protocols(String secure) {
    return "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT," + SECURE + ":" + secure;
  }

  /** The value for {@code bootstrap.servers}. */
  public String servers() {
    return servers;
  }

  public String secureServers() {
    return secureServers;
  }

  /** Creates a topic with a new name, and returns that. */
  public String newTopic(int partitions) throws InterruptedException, ExecutionException {
    String name = "topic-" + topics.incrementAndGet();
    try (Admin admin = admin();
        KafkaConsumer<String, String> consumer = consumer(Map.of())) {
      admin.createTopics(List.of(new NewTopic(name, partitions, (short) 1))).all().get();
      while (consumer.partitionsFor(name).size() < partitions) {
        Thread.sleep(10); // The broker learns of it a moment after the controller.
      }
    }
    return name;
  }

  public Admin admin() {
    return Admin.create(client(Map.of()));
  }

  public KafkaProducer<String, String> producer(Map<String, String> properties) {
    return new KafkaProducer<>(client(properties), new StringSerializer(), new StringSerializer());
  }

  public KafkaConsumer<String, String> consumer(Map<String, String> properties) {
    return new KafkaConsumer<>(
        client(properties), new StringDeserializer(), new StringDeserializer());
  }

  /** Stops the broker if it runs, and starts it again with its data on the same ports. */
  public void restart() {
    close();
    server = new KafkaRaftServer(new KafkaConfig(config, false), Time.SYSTEM);
    server.startup();
  }

  @Override
  public void close() {
    if (server != null) {
      server.shutdown();
      server.awaitShutdown();
      server = null;
    }
  }

  private Map<String, Object> client(Map<String, String> properties) {
    Map<String, Object> all = new HashMap<>(Map.of("bootstrap.servers", servers));
    all.putAll(properties);
    return all;
  }

  private static int freePort() throws IOException {
    try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return socket.getLocalPort();
    }
  }
}
