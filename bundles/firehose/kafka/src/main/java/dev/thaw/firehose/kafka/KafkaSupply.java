package dev.thaw.firehose.kafka;

import dev.thaw.firehose.Position;
import dev.thaw.firehose.Supply;
import dev.thaw.firehose.records.BatchBuilder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.jspecify.annotations.Nullable;

/** Polls every partition of some topics, and makes batches of the answers. */
final class KafkaSupply implements Supply {
  private static final Duration POLL = Duration.ofMillis(100);

  /** The rows of this much JSON are still in the cache when the consumer comes to them. */
  private static final int BATCH_BYTES = 1 << 18;

  private final KafkaOptions options;
  private final Admin admin;
  private final Consumer<byte[], byte[]> consumer;
  private final Offsets offsets;
  private final Assignment assignment;
  private final Messages messages;
  private final BatchBuilder batch = new BatchBuilder();
  private Position sent;
  private @Nullable Future<Map<String, TopicDescription>> survey;
  private long surveyed = System.nanoTime();
  private volatile int partitions;
  private volatile boolean brokersAway;

  private KafkaSupply(
      KafkaOptions options, Admin admin, Consumer<byte[], byte[]> consumer, Offsets offsets) {
    this.options = options;
    this.admin = admin;
    this.consumer = consumer;
    this.offsets = offsets;
    this.assignment = new Assignment(options, consumer, offsets);
    this.messages = new Messages(options);
    this.sent = offsets.position();
  }

  /** Refuses brokers that do not answer, a topic that is not there, and offsets that have gone. */
  static KafkaSupply connect(KafkaOptions options, Offsets saved) throws IOException {
    Map<String, Object> properties = options.clientProperties();
    Admin admin = null;
    Consumer<byte[], byte[]> consumer = null;
    try {
      admin = Admin.create(properties);
      consumer =
          new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
      KafkaSupply supply = new KafkaSupply(options, admin, consumer, saved);
      supply.assignment.begin(supply.describe().get().values());
      supply.partitions = supply.assignment.size();
      return supply;
    } catch (InterruptedException _) {
      close(admin, consumer);
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while connecting to Kafka");
    } catch (ExecutionException | RuntimeException e) {
      close(admin, consumer);
      throw Failures.explain(e, options);
    }
  }

  @Override
  public void run(Outlet outlet) throws InterruptedException {
    try {
      send(outlet); // With start=latest, a consumer must keep the start before any record comes.
      while (!assignment.isFinished()) {
        take(consumer.poll(POLL), outlet);
        send(outlet);
        survey();
      }
    } catch (KafkaException e) {
      throw Failures.explain(e, options);
    } finally {
      close(admin, consumer);
    }
  }

  @Override
  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("partitions", String.valueOf(partitions));
    messages.format().ifPresent(format -> facts.put("format", format));
    if (brokersAway) {
      facts.put("waiting for", "the brokers at " + options.servers());
    }
    return facts;
  }

  private void take(ConsumerRecords<byte[], byte[]> records, Outlet outlet)
      throws InterruptedException {
    for (TopicPartition partition : records.partitions()) {
      long stop = assignment.stop(partition);
      List<ConsumerRecord<byte[], byte[]>> run = new ArrayList<>();
      long bytes = 0;
      for (ConsumerRecord<byte[], byte[]> record : records.records(partition)) {
        if (record.offset() >= stop) {
          break;
        }
        run.add(record);
        bytes += record.serializedValueSize();
        if (bytes >= BATCH_BYTES) {
          messages.add(partition, run, batch);
          assignment.advance(partition, record.offset() + 1);
          send(outlet);
          run.clear();
          bytes = 0;
        }
      }
      messages.add(partition, run, batch);
      if (!run.isEmpty()) {
        assignment.advance(partition, run.getLast().offset() + 1);
      }
    }
    records
        .nextOffsets()
        .forEach((partition, next) -> assignment.advance(partition, next.offset()));
  }

  private void send(Outlet outlet) throws InterruptedException {
    Position position = offsets.position();
    if (!position.equals(sent)) {
      sent = position;
      outlet.put(batch.build(position));
    }
  }

  /** Looks at the topics now and then, without holding up the records. */
  private void survey() throws InterruptedException {
    if (survey == null) {
      survey = System.nanoTime() - surveyed >= options.poll().toNanos() ? describe() : null;
    } else if (survey.isDone()) {
      try {
        Collection<TopicDescription> topics = survey.get().values();
        if (options.follow()) {
          assignment.extend(topics);
        }
        partitions = assignment.size();
        brokersAway = false;
      } catch (ExecutionException e) {
        if (!(e.getCause() instanceof RetriableException)
            || e.getCause() instanceof UnknownTopicOrPartitionException) {
          throw Failures.explain(e, options);
        }
        brokersAway = true;
      }
      survey = null;
      surveyed = System.nanoTime();
    }
  }

  private Future<Map<String, TopicDescription>> describe() {
    return admin.describeTopics(options.topics()).allTopicNames();
  }

  /** An interrupt would cut the closing short, and leave the admin client's thread behind. */
  private static void close(@Nullable Admin admin, @Nullable Consumer<?, ?> consumer) {
    boolean interrupted = Thread.interrupted();
    try {
      if (admin != null) {
        admin.close(Duration.ZERO);
      }
    } finally {
      if (consumer != null) {
        consumer.close(CloseOptions.timeout(Duration.ZERO));
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
