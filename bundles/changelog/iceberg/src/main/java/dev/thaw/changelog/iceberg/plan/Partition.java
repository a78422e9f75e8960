package dev.thaw.changelog.iceberg.plan;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.util.Pair;
import org.jspecify.annotations.Nullable;

/** A spec and a tuple of it, compared by value. */
final class Partition {
  private final Pair<Integer, StructLike> tuple;
  private final List<@Nullable Object> values = new ArrayList<>();

  Partition(ContentFile<?> file) {
    tuple = Pair.of(file.specId(), file.partition());
    values.add(file.specId());
    for (int i = 0; i < file.partition().size(); i++) {
      Object value = file.partition().get(i, Object.class);
      values.add(
          value instanceof CharSequence text
              ? text.toString()
              : value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value);
    }
  }

  Pair<Integer, StructLike> tuple() {
    return tuple;
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Partition partition && values.equals(partition.values);
  }

  @Override
  public int hashCode() {
    return values.hashCode();
  }
}
