package dev.thaw.itest.tables;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.jspecify.annotations.Nullable;

/** One partition of one spec, compared by value. */
public record Partition(int specId, List<@Nullable Object> values) implements StructLike {
  /** The only partition of a table that was created without partition fields. */
  public static final Partition NONE = new Partition(0, List.of());

  static Partition of(ContentFile<?> file, Table table) {
    return of(spec(table, file.specId()), file.partition());
  }

  /** Where a row belongs under the table's current spec. */
  static Partition of(Record row, Table table) {
    PartitionKey key = new PartitionKey(table.spec(), table.schema());
    key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
    return of(table.spec(), key);
  }

  private static Partition of(PartitionSpec spec, StructLike tuple) {
    return new Partition(
        spec.specId(),
        IntStream.range(0, spec.fields().size())
            .<@Nullable Object>mapToObj(i -> tuple.get(i, Object.class))
            .toList());
  }

  PartitionSpec spec(Table table) {
    return spec(table, specId);
  }

  private static PartitionSpec spec(Table table, int id) {
    return Objects.requireNonNull(table.specs().get(id));
  }

  @Override
  public int size() {
    return values.size();
  }

  @Override
  public <T> @Nullable T get(int position, Class<T> type) {
    return type.cast(values.get(position));
  }

  @Override
  public <T> void set(int position, T value) {
    throw new UnsupportedOperationException("A partition is immutable");
  }
}
