package dev.thaw.lookup.spanner;

import com.google.protobuf.ListValue;
import com.google.protobuf.Timestamp;
import com.google.protobuf.Value;
import com.google.spanner.v1.KeySet;
import com.google.spanner.v1.ReadRequest;
import com.google.spanner.v1.StructType;
import com.google.spanner.v1.TransactionOptions.ReadOnly;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.KeyIndex;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Matches;
import dev.thaw.lookup.Store;
import io.grpc.StatusException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a batch with one call, or by an index with two at one timestamp. */
final class SpannerTable implements Store.Table {
  private static final int BATCH = 500;

  private final Database database;
  private final Route route;
  private final ReadOnly freshness;
  private final List<StructType.Field> fields;
  private final List<String> names;
  private final int shown;
  private final int[] keyPlaces;

  /** {@code read} has the chosen columns, {@code shown} of them, and then the rest of the key. */
  SpannerTable(Database database, Route route, ReadOnly freshness, StructType read, int shown) {
    this.database = database;
    this.route = route;
    this.freshness = freshness;
    this.fields = read.getFieldsList();
    this.names = fields.stream().map(StructType.Field::getName).toList();
    this.shown = shown;
    this.keyPlaces = route.key().stream().mapToInt(names::indexOf).toArray();
  }

  @Override
  public Layout layout() {
    return new Layout(
        IntStream.of(keyPlaces).mapToObj(this::field).toList(),
        new Type.Struct(IntStream.range(0, shown).mapToObj(this::field).toList()));
  }

  @Override
  public int batchLimit() {
    return BATCH;
  }

  @Override
  public boolean canHold(Key key) {
    return IntStream.range(0, keyPlaces.length)
        .allMatch(i -> SpannerValues.fitsKey(key.get(i), fields.get(keyPlaces[i]).getType()));
  }

  @Override
  public void read(List<Key> keys, Store.Answers answers)
      throws StatusException, InterruptedException {
    KeySet wanted = route.keySet(keys);
    ReadOnly time = freshness;
    if (route.index().isPresent()) {
      // An index has only some columns, so it gives the primary keys and the table gives the rows.
      KeySet.Builder found = KeySet.newBuilder();
      Timestamp readAt =
          database
              .read(
                  request(route.primaryKey(), wanted, time).setIndex(route.index().get()),
                  row -> found.addKeys(ListValue.newBuilder().addAllValues(row)))
              .getTransaction()
              .getReadTimestamp();
      if (found.getKeysCount() == 0) {
        return;
      }
      wanted = found.build();
      time = ReadOnly.newBuilder().setReadTimestamp(readAt).build();
    }
    KeyIndex<Key> index = new KeyIndex<>(keys, key -> key);
    Matches held = new Matches();
    database.read(
        request(names, wanted, time),
        values ->
            match(
                index.of(key(values)).getFirst(), values, route.isPoint() ? answers : null, held));
    held.answer(answers);
  }

  /** A key's only row is given out at once, so that it is not read again if the stream is cut. */
  private void match(int index, List<Value> values, Store.@Nullable Answers atOnce, Matches held) {
    try {
      if (atOnce == null) {
        held.add(index, row(values));
      } else {
        atOnce.accept(index, List.of(row(values)));
      }
    } catch (ThawException e) {
      held.reject(index, e);
    }
  }

  private ReadRequest.Builder request(List<String> columns, KeySet keys, ReadOnly time) {
    ReadRequest.Builder request =
        ReadRequest.newBuilder().setTable(route.table()).addAllColumns(columns).setKeySet(keys);
    request.getTransactionBuilder().getSingleUseBuilder().setReadOnly(time);
    return request;
  }

  private Key key(List<Value> values) {
    @Nullable Object[] parts = new Object[keyPlaces.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = value(values, keyPlaces[i]);
    }
    return Key.of(parts).canonical();
  }

  private Map<String, @Nullable Object> row(List<Value> values) {
    Map<String, @Nullable Object> row = LinkedHashMap.newLinkedHashMap(shown);
    for (int i = 0; i < shown; i++) {
      row.put(names.get(i), value(values, i));
    }
    return row;
  }

  private @Nullable Object value(List<Value> values, int place) {
    return SpannerValues.decode(values.get(place), fields.get(place).getType());
  }

  private Field field(int place) {
    return Field.of(names.get(place), SpannerValues.type(fields.get(place).getType()));
  }
}
