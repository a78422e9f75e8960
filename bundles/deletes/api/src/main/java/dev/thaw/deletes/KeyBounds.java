package dev.thaw.deletes;

import java.nio.ByteBuffer;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Conversions;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.jspecify.annotations.Nullable;

/** What the bounds in manifests say about where an equality delete file's keys can be. */
final class KeyBounds {
  private KeyBounds() {}

  static boolean overlap(Schema key, DeleteFile delete, DataFile file) {
    for (Types.NestedField field : key.columns()) {
      if (isBounded(field, delete)
          && (isBelow(field, file.upperBounds(), delete.lowerBounds())
              || isBelow(field, delete.upperBounds(), file.lowerBounds()))) {
        return false;
      }
    }
    return true;
  }

  /** A condition that every row with one of the file's keys meets. */
  static Expression filter(Schema key, DeleteFile delete) {
    Expression filter = Expressions.alwaysTrue();
    for (Types.NestedField field : key.columns()) {
      Object lower = bound(field, delete.lowerBounds());
      Object upper = bound(field, delete.upperBounds());
      // Iceberg takes a long for microseconds, whatever the column's unit.
      boolean literal = field.type().typeId() != Type.TypeID.TIMESTAMP_NANO;
      if (literal && isBounded(field, delete) && lower != null && upper != null) {
        filter =
            Expressions.and(
                filter,
                Expressions.greaterThanOrEqual(field.name(), lower),
                Expressions.lessThanOrEqual(field.name(), upper));
      }
    }
    return filter;
  }

  /** Bounds leave out nulls and NaNs, and writers disagree on the order of UUIDs. */
  private static boolean isBounded(Types.NestedField field, ContentFile<?> delete) {
    Long nulls =
        delete.nullValueCounts() == null ? null : delete.nullValueCounts().get(field.fieldId());
    return (field.isRequired() || (nulls != null && nulls == 0))
        && switch (field.type().typeId()) {
          case INTEGER, LONG, DATE, TIME, TIMESTAMP, TIMESTAMP_NANO, STRING, DECIMAL -> true;
          default -> false;
        };
  }

  private static boolean isBelow(
      Types.NestedField field,
      @Nullable Map<Integer, ByteBuffer> uppers,
      @Nullable Map<Integer, ByteBuffer> lowers) {
    Object upper = bound(field, uppers);
    Object lower = bound(field, lowers);
    return upper != null
        && lower != null
        && Comparators.forType(field.type().asPrimitiveType()).compare(upper, lower) < 0;
  }

  private static @Nullable Object bound(
      Types.NestedField field, @Nullable Map<Integer, ByteBuffer> bounds) {
    ByteBuffer bytes = bounds == null ? null : bounds.get(field.fieldId());
    // Four bytes for a timestamp are the days of the date that it once was.
    boolean timestamp =
        field.type() instanceof Types.TimestampType
            || field.type() instanceof Types.TimestampNanoType;
    return bytes == null
            || !field.type().isPrimitiveType()
            || (timestamp && bytes.remaining() == Integer.BYTES)
        ? null
        : Conversions.fromByteBuffer(field.type(), bytes);
  }
}
