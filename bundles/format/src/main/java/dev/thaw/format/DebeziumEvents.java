package dev.thaw.format;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A batch as Debezium's events, each with a key and a value of its own, as on a topic. */
public final class DebeziumEvents {
  /**
   * One event, as JSON in UTF-8.
   *
   * @param key null if rows have no key
   * @param deletes whether the key is gone, so that a tombstone may follow
   * @param index the place in its batch of the event's last row
   */
  @SuppressWarnings("ArrayRecordComponent")
  public record Event(byte @Nullable [] key, byte[] value, boolean deletes, int index) {}

  private final JsonBuffer json = new JsonBuffer();

  /** A buffer remembers the encoded names of one schema, so keys have their own. */
  private final JsonBuffer keyJson = new JsonBuffer();

  private final List<Event> events = new ArrayList<>();
  private final @Nullable Envelope envelope;
  private final List<Field> fields;
  private final List<Field> keyFields;
  private final RowSchema keyRow;
  private final byte @Nullable [] keySchema;
  private final byte @Nullable [] valueSchema;

  private DebeziumEvents(Batch batch, List<String> key, boolean enveloped, boolean withSchema) {
    envelope = enveloped ? new Envelope(batch.commit()) : null;
    fields = batch.schema().fields();
    keyFields = key.stream().map(name -> field(batch.schema(), name)).toList();
    keyRow = new RowSchema(keyFields, key);
    keySchema = withSchema ? Json.utf8(ConnectSchema.ofKey(keyFields)) : null;
    valueSchema = withSchema ? Json.utf8(ConnectSchema.ofEnvelope(fields)) : null;
  }

  /**
   * The events of a batch, in order. An update that changes the key is a delete and an insert.
   *
   * @param key the names of the key's fields; none for events with no key
   * @param withSchema whether keys and values are wrapped with their schema, as Kafka Connect's
   *     JSON converter expects by default
   */
  public static List<Event> of(Batch batch, List<String> key, boolean withSchema) {
    return of(batch, key, true, withSchema);
  }

  /** The same events with no envelope: a value is the new row or, for a delete, the old one. */
  public static List<Event> unwrapped(Batch batch, List<String> key) {
    return of(batch, key, false, false);
  }

  private static List<Event> of(
      Batch batch, List<String> key, boolean enveloped, boolean withSchema) {
    if (batch.entries().isEmpty()) {
      return List.of();
    }
    DebeziumEvents encoder = new DebeziumEvents(batch, key, enveloped, withSchema);
    Change.of(batch).forEach(encoder::add);
    return encoder.events;
  }

  private static Field field(RowSchema schema, String name) {
    int index = schema.indexOf(name);
    if (index < 0) {
      throw new ThawException(
          "The key column %s is not in the rows. %s"
              .formatted(name, Names.suggest(name, schema.names())));
    }
    return schema.fields().get(index);
  }

  private void add(Change change) {
    Row before = change.before();
    Row after = change.after();
    byte[] oldKey = key(before);
    byte[] newKey = key(after);
    if (before != null && after != null && !Arrays.equals(oldKey, newKey)) {
      add(oldKey, before, null, change.index());
      add(newKey, null, after, change.index() + 1);
    } else {
      add(after == null ? oldKey : newKey, before, after, change.index());
    }
  }

  private void add(byte @Nullable [] key, @Nullable Row before, @Nullable Row after, int index) {
    begin(valueSchema);
    if (envelope == null) {
      json.value(after == null ? before : after);
    } else {
      envelope.write(json, image(before), image(after), index);
    }
    int last = before != null && after != null ? index + 1 : index;
    events.add(new Event(key, end(valueSchema), after == null, last));
  }

  private byte @Nullable [] key(@Nullable Row row) {
    if (row == null || keyFields.isEmpty()) {
      return null;
    }
    if (keySchema != null) {
      begin(keySchema);
      json.value(select(row, keyFields));
      return end(keySchema);
    }
    @Nullable Object[] values = new Object[keyFields.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = Rows.get(row, keyFields.get(i).name());
    }
    keyJson.row(new Row(keyRow, row.op(), values));
    return keyJson.takeBytes();
  }

  private @Nullable Object image(@Nullable Row row) {
    return row == null || valueSchema == null ? row : select(row, fields);
  }

  private Map<String, @Nullable Object> select(Row row, List<Field> wanted) {
    Map<String, @Nullable Object> values = new LinkedHashMap<>();
    for (Field field : wanted) {
      Object value = Rows.get(row, field.name());
      values.put(
          field.name(), valueSchema == null ? value : ConnectSchema.conform(value, field.type()));
    }
    return values;
  }

  private void begin(byte @Nullable [] schema) {
    if (schema != null) {
      json.put("{\"schema\":");
      json.put(schema);
      json.put(",\"payload\":");
    }
  }

  private byte[] end(byte @Nullable [] schema) {
    if (schema != null) {
      json.put('}');
    }
    return json.takeBytes();
  }
}
