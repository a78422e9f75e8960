package dev.thaw.runtime.flink.engine;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import dev.thaw.lookup.Columns;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupStats;
import dev.thaw.lookup.table.AsyncLookupRetries;
import dev.thaw.runtime.flink.bridge.Joining;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.RowType;
import org.jspecify.annotations.Nullable;

/** Looks Flink's rows up in a store, which batches and retries the reads. */
final class StoreJoin implements Joining {
  /** A column: where the join has its value, or -1, and the store's name if it is read. */
  private record Column(String name, LogicalType type, int given, @Nullable String stored) {}

  private final Lookup lookup;
  private final List<Column> columns = new ArrayList<>();
  private final int[] key;
  private final LogicalType[] types;
  private final RowData.FieldGetter[] getters;

  private StoreJoin(StoreQuery query, Lookup lookup, Layout layout) {
    this.lookup = lookup;
    RowType row = query.join().row();
    List<String> on = query.join().on();
    key = query.key().stream().mapToInt(on::indexOf).toArray();
    types =
        on.stream()
            .map(name -> row.getTypeAt(row.getFieldIndex(name)).copy(true))
            .toArray(LogicalType[]::new);
    getters =
        IntStream.range(0, types.length)
            .mapToObj(i -> RowData.createFieldGetter(types[i], i))
            .toArray(RowData.FieldGetter[]::new);
    for (RowType.RowField field : row.getFields()) {
      String name = field.getName();
      columns.add(
          new Column(
              name,
              field.getType(),
              on.indexOf(name),
              query.read().contains(name) ? storedName(layout, name) : null));
    }
  }

  static StoreJoin open(StoreQuery query, MetricGroup metrics) throws InterruptedException {
    Lookup lookup = query.open();
    try {
      StoreJoin join = new StoreJoin(query, lookup, lookup.layout().get());
      join.report(metrics);
      return join;
    } catch (ExecutionException e) {
      lookup.close();
      throw new ThawException(ThawException.reason(e), e.getCause());
    } catch (InterruptedException | RuntimeException e) {
      lookup.close();
      throw e;
    }
  }

  private static String storedName(Layout layout, String name) {
    return layout.row() instanceof Type.Struct(List<Field> fields)
        ? new Columns<>("The store's table", fields, Field::name).named(name).name()
        : name;
  }

  private void report(MetricGroup metrics) {
    Map<String, ToLongFunction<LookupStats>> figures =
        Map.of(
            "lookups", LookupStats::lookups,
            "misses", LookupStats::misses,
            "giveUps", LookupStats::giveUps,
            "reads", LookupStats::reads,
            "attempts", LookupStats::attempts,
            "retries", LookupStats::retries,
            "hedges", LookupStats::hedges,
            "latencyP50Micros", stats -> TimeUnit.MICROSECONDS.convert(stats.p50()),
            "latencyP99Micros", stats -> TimeUnit.MICROSECONDS.convert(stats.p99()));
    figures.forEach((name, figure) ->
        metrics.gauge(name, (Gauge<Long>) () -> figure.applyAsLong(lookup.stats())));
  }

  @Override
  public CompletableFuture<Collection<RowData>> get(RowData values) {
    @Nullable Object[] given = new @Nullable Object[getters.length];
    for (int i = 0; i < given.length; i++) {
      given[i] = FlinkValues.plain(getters[i].getFieldOrNull(values), types[i]);
    }
    @Nullable Object[] parts = new @Nullable Object[key.length];
    for (int i = 0; i < parts.length; i++) {
      parts[i] = given[key[i]];
    }
    // The store has retried for as long as its deadline allows, so nothing is retried here.
    return AsyncLookupRetries.lookup(
        () -> new Read<>(lookup.get(Key.of(parts))), found -> rows(found, given), _ -> false, 0);
  }

  /** Flink leaves it to the lookup to compare every column of the join, in the key or not. */
  private Collection<RowData> rows(
      List<Map<String, @Nullable Object>> found, @Nullable Object[] given) {
    List<RowData> rows = new ArrayList<>(found.size());
    for (Map<String, @Nullable Object> stored : found) {
      GenericRowData row = new GenericRowData(columns.size());
      boolean matches = true;
      for (int i = 0; i < columns.size(); i++) {
        Column column = columns.get(i);
        Object plain =
            column.stored() == null ? given[column.given()] : stored.get(column.stored());
        Object value = FlinkValues.of(plain, column.type(), column.name());
        row.setField(i, value);
        if (column.stored() != null && column.given() >= 0) {
          matches &=
              value != null
                  && Objects.deepEquals(
                      FlinkValues.plain(value, column.type()), given[column.given()]);
        }
      }
      if (matches) {
        rows.add(row);
      }
    }
    return rows;
  }

  @Override
  public void close() {
    lookup.close();
  }
}
