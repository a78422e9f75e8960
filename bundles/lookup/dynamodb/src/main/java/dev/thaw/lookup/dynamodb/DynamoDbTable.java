package dev.thaw.lookup.dynamodb;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.KeyIndex;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.LooseColumns;
import dev.thaw.lookup.Store;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.core.exception.RetryableException;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.BatchGetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.KeysAndAttributes;

/** Reads a batch with one BatchGetItem call. */
record DynamoDbTable(
    Client client, String name, List<KeyAttribute> key, LooseColumns columns, boolean consistent)
    implements Store.Table {
  private static final int BATCH = 100;

  @Override
  public Layout layout() {
    return new Layout(
        key.stream().map(part -> Field.of(part.name(), part.type())).toList(),
        columns.type(_ -> Simple.ANY));
  }

  @Override
  public int batchLimit() {
    return BATCH;
  }

  @Override
  public boolean canHold(Key wanted) {
    return IntStream.range(0, key.size()).allMatch(i -> key.get(i).canHold(wanted.get(i)));
  }

  @Override
  public void read(List<Key> keys, Store.Answers answers) {
    Map<String, KeysAndAttributes> request = Map.of(name, request(keys));
    BatchGetItemResponse reply =
        client.call(dynamo -> dynamo.batchGetItem(b -> b.requestItems(request)));
    if (!reply.hasResponses() && reply.unprocessedKeys().isEmpty()) {
      throw RetryableException.create("the reply was cut short");
    }
    KeyIndex<Key> index = new KeyIndex<>(keys, wanted -> wanted);
    BitSet heardOf = new BitSet();
    for (List<Map<String, AttributeValue>> items : reply.responses().values()) {
      for (Map<String, AttributeValue> item : items) {
        int place = index.of(keyOf(item)).getFirst();
        heardOf.set(place);
        answers.accept(place, List.of(columns.row(item, DynamoDbTable::plain)));
      }
    }
    List<Map<String, AttributeValue>> unprocessed =
        reply.unprocessedKeys().values().stream().flatMap(left -> left.keys().stream()).toList();
    if (!unprocessed.isEmpty()) {
      unprocessed.forEach(left -> heardOf.set(index.of(keyOf(left)).getFirst()));
      heardOf.flip(0, keys.size());
      heardOf.stream().forEach(miss -> answers.accept(miss, List.of()));
      throw RetryableException.create("DynamoDB left " + unprocessed.size() + " keys unprocessed");
    }
  }

  private KeysAndAttributes request(List<Key> keys) {
    KeysAndAttributes.Builder request =
        KeysAndAttributes.builder()
            .consistentRead(consistent)
            .keys(keys.stream().map(this::encode).toList());
    if (!columns.chosen().isEmpty()) {
      // By placeholders, so that no name is taken for a reserved word or a path.
      Map<String, String> names = new LinkedHashMap<>();
      Stream.concat(columns.chosen().stream(), key.stream().map(KeyAttribute::name))
          .distinct()
          .forEach(column -> names.put("#c" + names.size(), column));
      request
          .expressionAttributeNames(names)
          .projectionExpression(String.join(",", names.keySet()));
    }
    return request.build();
  }

  private Map<String, AttributeValue> encode(Key wanted) {
    Map<String, AttributeValue> parts = new HashMap<>();
    for (int i = 0; i < key.size(); i++) {
      parts.put(key.get(i).name(), KeyAttribute.encode(wanted.get(i)));
    }
    return parts;
  }

  private Key keyOf(Map<String, AttributeValue> item) {
    @Nullable Object[] parts = new Object[key.size()];
    for (int i = 0; i < parts.length; i++) {
      AttributeValue value = item.get(key.get(i).name());
      parts[i] = value == null ? null : plain(value);
    }
    return Key.of(parts).canonical();
  }

  private static @Nullable Object plain(AttributeValue value) {
    return switch (value.type()) {
      case NUL -> null;
      case BOOL -> value.bool();
      case S -> value.s();
      case N -> new BigDecimal(value.n());
      case B -> value.b().asByteArray();
      case SS -> List.copyOf(value.ss());
      case NS -> value.ns().stream().map(BigDecimal::new).toList();
      case BS -> value.bs().stream().map(SdkBytes::asByteArray).toList();
      case M -> LooseColumns.all(value.m(), DynamoDbTable::plain);
      case L -> {
        List<@Nullable Object> items = new ArrayList<>();
        value.l().forEach(item -> items.add(plain(item)));
        yield items;
      }
      case UNKNOWN_TO_SDK_VERSION -> throw new ThawException("An attribute is of an unknown type.");
    };
  }
}
