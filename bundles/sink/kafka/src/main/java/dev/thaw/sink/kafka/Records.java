package dev.thaw.sink.kafka;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.format.DebeziumEvents;
import dev.thaw.format.DebeziumEvents.Event;
import dev.thaw.pipeline.RejectedException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.kafka.clients.producer.ProducerRecord;

/** Turns batches into records that the topic will take. */
final class Records {
  /** More than the headers of a batch and of one record. */
  private static final int HEADERS = 128;

  private final Options options;
  private final boolean compacted;
  private final int largest;

  Records(Options options, Topics topics, int requestLimit) {
    this.options = options;
    this.compacted = topics.compacted();
    // A codec adds a little to what it cannot compress.
    this.largest = requestLimit - HEADERS - requestLimit / 1000;
  }

  /** All of a batch's records or none, since one that was sent cannot be taken back. */
  List<ProducerRecord<byte[], byte[]>> of(Batch batch, Set<String> added) throws RejectedException {
    if (batch.entries().isEmpty()) {
      return List.of();
    }
    List<String> key = key(batch, added);
    boolean plain = options.encoding() == Options.Encoding.JSON;
    List<Event> events =
        plain
            ? DebeziumEvents.unwrapped(batch, key)
            : DebeziumEvents.of(batch, key, options.schemas());
    // With no key to go by, only one partition keeps changes in order.
    Integer partition = key.isEmpty() ? 0 : null;
    List<ProducerRecord<byte[], byte[]>> records = new ArrayList<>(events.size());
    for (Event event : events) {
      if (plain && event.deletes() && key.isEmpty()) {
        throw new ThawException(
            "Cannot write a delete as plain JSON with no key. Set sink.key, or sink.format = debezium.");
      }
      if (!plain || !event.deletes()) {
        records.add(new ProducerRecord<>(options.topic(), partition, event.key(), event.value()));
        requireFits(records.getLast(), event);
      }
      if (event.deletes() && !key.isEmpty() && options.tombstones()) {
        records.add(new ProducerRecord<>(options.topic(), event.key(), null));
        requireFits(records.getLast(), event);
      }
    }
    return records;
  }

  static int size(ProducerRecord<byte[], byte[]> record) {
    return (record.key() == null ? 0 : record.key().length)
        + (record.value() == null ? 0 : record.value().length);
  }

  private List<String> key(Batch batch, Set<String> added) {
    List<String> key = options.key().orElse(batch.schema().key());
    if (!Collections.disjoint(key, added)) {
      throw new ThawException(
          "The setting sink.key must name columns of the source: a delete has no others.");
    }
    if (key.isEmpty() && compacted) {
      throw new ThawException(
          "Cannot write rows with no key to %s, which is compacted. Set sink.key."
              .formatted(options.destination()));
    }
    return key;
  }

  private void requireFits(ProducerRecord<byte[], byte[]> record, Event event)
      throws RejectedException {
    if (size(record) > largest) {
      throw RejectedException.at(
          event.index(),
          "Its record has %d bytes, and the max.message.bytes of %s leaves room for %d."
              .formatted(size(record), options.topic(), largest));
    }
  }
}
