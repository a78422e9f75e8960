package dev.thaw.sink.kafka;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes Kafka's clients from Thaw's defaults and the user's properties. */
final class Clients {
  /** Exactly-once delivery rests on these. */
  private static final Set<String> RESERVED =
      Set.of(
          "acks",
          "enable.idempotence",
          "isolation.level",
          "partitioner.ignore.keys",
          "group.id",
          "enable.auto.commit",
          "auto.offset.reset",
          "bootstrap.servers");

  private static final Duration PATIENCE = Duration.ofSeconds(15);

  private final Options options;
  private final Settings user;

  Clients(Settings settings, Options options) {
    this.options = options;
    Settings all = settings.under("kafka.");
    for (String key : all.asMap().keySet()) {
      if (RESERVED.contains(key)) {
        throw new ThawException("Cannot set " + all.label(key) + ": the sink decides that itself.");
      }
    }
    // The file may be shared with other clients, so what is reserved is passed over there.
    Properties file = readProperties(settings);
    for (String key : file.stringPropertyNames()) {
      if (!RESERVED.contains(key) && !all.asMap().containsKey(key)) {
        all = all.with(key, file.getProperty(key));
      }
    }
    this.user = all;
  }

  private static Properties readProperties(Settings settings) {
    Properties properties = new Properties();
    if (settings.text("properties").isPresent()) {
      try (Reader reader = Files.newBufferedReader(settings.path("properties"))) {
        properties.load(reader);
      } catch (IOException | IllegalArgumentException e) {
        throw ThawException.because("Cannot read the file of " + settings.label("properties"), e);
      }
    }
    return properties;
  }

  /** How long a client waits for brokers before they count as away. */
  Duration patience() {
    return millis(ProducerConfig.MAX_BLOCK_MS_CONFIG, PATIENCE);
  }

  /** The age at which the brokers abort a transaction. */
  Duration transactionTimeout() {
    return millis(
        ProducerConfig.TRANSACTION_TIMEOUT_CONFIG, options.transactionTime().plusSeconds(55));
  }

  /** The largest request that both the topic and the producer allow. */
  int requestLimit(int topicLimit) {
    return Math.min(
        user.count(ProducerConfig.MAX_REQUEST_SIZE_CONFIG, topicLimit),
        Math.min(topicLimit, user.count(ProducerConfig.BUFFER_MEMORY_CONFIG, 32 << 20)));
  }

  Admin admin() {
    return make(Admin::create, Map.of());
  }

  KafkaConsumer<byte[], byte[]> consumer() {
    return make(
        all -> new KafkaConsumer<>(all, new ByteArrayDeserializer(), new ByteArrayDeserializer()),
        Map.of(
            ConsumerConfig.ISOLATION_LEVEL_CONFIG,
            "read_committed",
            ConsumerConfig.AUTO_OFFSET_RESET_CONFIG,
            "earliest",
            ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG,
            false,
            ConsumerConfig.FETCH_MAX_WAIT_MS_CONFIG,
            10));
  }

  /** The id is the same for every instance of a pipeline, so a new one fences the old. */
  KafkaProducer<byte[], byte[]> producer(int requestLimit) {
    return make(
        all -> new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer()),
        Map.of(
            ProducerConfig.TRANSACTIONAL_ID_CONFIG,
            "thaw/" + options.topic() + "/" + options.pipeline(),
            ProducerConfig.TRANSACTION_TIMEOUT_CONFIG,
            (int) transactionTimeout().toMillis(),
            ProducerConfig.MAX_BLOCK_MS_CONFIG,
            patience().toMillis(),
            ProducerConfig.MAX_REQUEST_SIZE_CONFIG,
            requestLimit,
            ProducerConfig.BATCH_SIZE_CONFIG,
            Math.min(256 << 10, requestLimit / 2),
            ProducerConfig.LINGER_MS_CONFIG,
            20,
            ProducerConfig.COMPRESSION_TYPE_CONFIG,
            "lz4"));
  }

  private Duration millis(String key, Duration otherwise) {
    return Duration.ofMillis(user.count(key, (int) otherwise.toMillis()));
  }

  /** Kafka loads classes by name through the context class loader, and its threads inherit it. */
  private <T> T make(Function<Map<String, Object>, T> constructor, Map<String, Object> defaults) {
    Map<String, Object> all = new HashMap<>(defaults);
    all.put("bootstrap.servers", options.servers());
    all.put("default.api.timeout.ms", (int) patience().toMillis());
    all.put("request.timeout.ms", (int) patience().toMillis());
    all.put("retry.backoff.ms", 20);
    all.put("enable.metrics.push", false);
    all.put("metric.reporters", "");
    all.putAll(user.asMap());
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(KafkaProducer.class.getClassLoader());
    try {
      return constructor.apply(all);
    } catch (KafkaException e) {
      if (Failures.quotesJaasConfig(e)) {
        throw new ThawException(user.label("sasl.jaas.config") + " is missing or not valid.");
      }
      throw e;
    } finally {
      thread.setContextClassLoader(before);
    }
  }
}
