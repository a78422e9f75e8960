package dev.thaw.firehose.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Origins;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.kafka.KafkaOptions.Format;
import dev.thaw.firehose.records.BatchBuilder;
import dev.thaw.firehose.records.JsonRows;
import dev.thaw.firehose.records.JsonValues;
import dev.thaw.firehose.records.RecordException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;

/** Makes entries of Kafka's records: none of a tombstone, two of an update, else one. */
final class Messages {
  private final KafkaOptions options;
  private final JsonRows rows;
  private final Envelopes envelopes;
  private @Nullable RowSchema lastSchema;
  private boolean lastWasEnvelope;
  private volatile @Nullable String format;

  Messages(KafkaOptions options) {
    this.options = options;
    this.rows = new JsonRows(options.types(), options.limits());
    this.envelopes = new Envelopes(options.types(), options.limits());
  }

  /** What the latest record was. Thread-safe. */
  Optional<String> format() {
    return Optional.ofNullable(format);
  }

  void add(
      TopicPartition partition, List<ConsumerRecord<byte[], byte[]>> records, BatchBuilder batch) {
    List<Entry> entries = new ArrayList<>(records.size());
    Sources sources = new Sources(partition.toString(), records.size());
    long bytes = 0;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      byte[] value = record.value();
      if (value != null) {
        String fault = read(record.key(), value, entries);
        if (fault != null) {
          entries.add(new BadRecord(new String(value, UTF_8), sources.at(record.offset()), fault));
        }
        sources.extendTo(entries.size(), value, record.offset());
        bytes += value.length;
      }
    }
    batch.add(entries, sources, bytes);
  }

  /** Adds a record's rows, or returns why it has none. */
  private @Nullable String read(byte @Nullable [] key, byte[] value, List<Entry> entries) {
    if (value.length > 0 && value[0] == 0) {
      return "The record is not JSON. It may be Avro or Protobuf from a schema registry.";
    }
    try (JsonParser parser = JsonValues.parser(value)) {
      options.limits().checkSize(value.length);
      Row row = rows.only(parser);
      if (isEnvelope(row.schema())) {
        entries.addAll(envelopes.read(key, row.toMap(), options.format() == Format.DEBEZIUM));
      } else {
        entries.add(row);
      }
      return null;
    } catch (RecordException e) {
      return e.reason();
    } catch (JacksonException e) {
      return JsonValues.reason(e);
    }
  }

  @SuppressWarnings("ReferenceEquality") // Rows of one shape share their schema.
  private boolean isEnvelope(RowSchema schema) {
    if (schema != lastSchema) {
      lastSchema = schema;
      lastWasEnvelope =
          options.format() == Format.AUTO
              ? Envelopes.isEnvelope(schema.names())
              : options.format() == Format.DEBEZIUM;
      format = lastWasEnvelope ? "debezium" : "json";
    }
    return lastWasEnvelope;
  }

  /** The record behind each entry. */
  private static final class Sources implements Origins {
    private final String partition;
    private final byte[][] values;
    private final long[] offsets;
    private int size;

    Sources(String partition, int records) {
      this.partition = partition;
      this.values = new byte[2 * records][];
      this.offsets = new long[2 * records];
    }

    void extendTo(int entries, byte[] value, long offset) {
      for (; size < entries; size++) {
        values[size] = value;
        offsets[size] = offset;
      }
    }

    Place at(long offset) {
      return new Place(partition, "offset", offset);
    }

    @Override
    public String raw(int index) {
      return new String(values[index], UTF_8);
    }

    @Override
    public Place place(int index) {
      return at(offsets[index]);
    }
  }
}
