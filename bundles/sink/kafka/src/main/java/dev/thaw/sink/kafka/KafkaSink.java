package dev.thaw.sink.kafka;

import dev.thaw.firehose.Batch;
import dev.thaw.pipeline.FencedException;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;

/**
 * A transactional producer, and the bounds of its open transaction. The producer compresses on the
 * thread that sends, so one batch is sent on a thread of its own while the next is being encoded.
 */
final class KafkaSink implements Sink {
  /** Time to abort a transaction, which would otherwise hold up consumers until it times out. */
  private static final Duration CLOSING = Duration.ofSeconds(2);

  private final Options options;
  private final Duration timeout;
  private final KafkaProducer<byte[], byte[]> producer;
  private final Records records;
  private final Checkpoints checkpoints;

  private Optional<String> checkpoint = Optional.empty();
  private Future<?> sending = CompletableFuture.completedFuture(null);
  private boolean inTransaction;
  private long began;
  private long bytes;

  private KafkaSink(Options options, Clients clients, Topics topics) {
    int requestLimit = clients.requestLimit(topics.largestBatch());
    this.options = options;
    this.timeout = clients.transactionTimeout();
    this.records = new Records(options, topics, requestLimit);
    this.checkpoints = new Checkpoints(options, topics);
    this.producer = clients.producer(requestLimit);
  }

  /** Fences an earlier producer and waits for its transaction to end, and only then reads. */
  static Sink open(Options options, Clients clients, Topics topics) {
    KafkaSink sink = new KafkaSink(options, clients, topics);
    try {
      sink.producer.initTransactions();
      sink.checkpoint = sink.checkpoints.last(clients);
      return sink;
    } catch (RuntimeException e) {
      sink.close(Duration.ZERO);
      throw e;
    }
  }

  @Override
  public Optional<String> checkpoint() {
    return checkpoint;
  }

  @Override
  public void write(Batch batch, Set<String> added) throws OutageException, RejectedException {
    List<ProducerRecord<byte[], byte[]>> encoded = records.of(batch, added);
    try {
      Failures.await(sending);
      begin();
      bytes += encoded.stream().mapToLong(Records::size).sum();
      sending = CompletableFuture.runAsync(() -> send(encoded), Thread::startVirtualThread);
    } catch (KafkaException e) {
      throw outage("Cannot write to ", e);
    }
  }

  @Override
  public void commit(String text) throws OutageException {
    try {
      Failures.await(sending);
      begin();
      send(List.of(checkpoints.record(text)));
      producer.commitTransaction();
      inTransaction = false;
    } catch (KafkaException e) {
      throw outage("Cannot commit to ", e);
    }
  }

  /** What is in the topic stays, and the stream follows it again. */
  @Override
  public void reload() {}

  @Override
  public boolean isDue() {
    return inTransaction
        && (bytes >= options.transactionBytes() || isOlderThan(options.transactionTime()));
  }

  @Override
  public void close() {
    close(CLOSING);
  }

  private void close(Duration limit) {
    try {
      producer.close(limit);
    } catch (KafkaException _) {
      // It was interrupted, and has closed by force.
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failure fails the next send, and the commit.
  private void send(List<ProducerRecord<byte[], byte[]>> batch) {
    for (ProducerRecord<byte[], byte[]> record : batch) {
      producer.send(record);
    }
  }

  private void begin() {
    if (!inTransaction) {
      began = System.nanoTime();
      bytes = 0;
      producer.beginTransaction();
      inTransaction = true;
    }
  }

  private boolean isOlderThan(Duration age) {
    return System.nanoTime() - began >= age.toNanos();
  }

  /** Kafka answers a transaction that has timed out as it does a rival; only the age tells. */
  private OutageException outage(String what, KafkaException failure) {
    if (Failures.isSuperseded(failure) && !isOlderThan(timeout)) {
      throw new FencedException(options.pipeline(), options.destination());
    }
    return Failures.outage(what + options.destination(), failure);
  }
}
