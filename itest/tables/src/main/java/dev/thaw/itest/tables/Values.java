package dev.thaw.itest.tables;

import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.data.GenericDataUtil;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantArray;
import org.apache.iceberg.variants.VariantObject;
import org.apache.iceberg.variants.VariantPrimitive;
import org.jspecify.annotations.Nullable;

/** Iceberg's generic values, as another schema sees them and as a test can compare them. */
public final class Values {
  private Values() {}

  /** A record in a later schema: fields matched by id, widened, and filled with their defaults. */
  public static Record project(Record record, Types.StructType type) {
    Record projected = GenericRecord.create(type);
    for (Types.NestedField field : type.fields()) {
      Types.NestedField written = record.struct().field(field.fieldId());
      projected.setField(
          field.name(),
          written == null
              ? GenericDataUtil.internalToGeneric(field.type(), field.initialDefault())
              : projectValue(record.getField(written.name()), field.type()));
    }
    return projected;
  }

  /** A record as a map from names to {@link #plain(Object)} values. */
  public static Map<String, @Nullable Object> toMap(Record record) {
    Map<String, @Nullable Object> map = new LinkedHashMap<>();
    record.struct().fields().forEach(f -> map.put(f.name(), plain(record.getField(f.name()))));
    return map;
  }

  /**
   * A value whose {@code equals} is by content at every depth: structs and variant objects are
   * maps, bytes are buffers, zoned timestamps are instants.
   */
  public static @Nullable Object plain(@Nullable Object value) {
    return switch (value) {
      case null -> null;
      case byte[] bytes -> ByteBuffer.wrap(bytes);
      case OffsetDateTime zoned -> zoned.toInstant();
      case Record record -> toMap(record);
      case List<?> list -> list.stream().<@Nullable Object>map(Values::plain).toList();
      case Map<?, ?> map -> convert(map, Values::plain, Values::plain);
      case Variant variant -> plain(variant.value());
      case VariantPrimitive<?> primitive -> plain(primitive.get());
      case VariantArray array ->
          plain(IntStream.range(0, array.numElements()).mapToObj(array::get).toList());
      case VariantObject object -> {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        object.fieldNames().forEach(name -> map.put(name, plain(object.get(name))));
        yield map;
      }
      default -> value;
    };
  }

  private static @Nullable Object projectValue(@Nullable Object value, Type type) {
    return switch (value) {
      case null -> null;
      case Integer narrow when type instanceof Types.LongType -> narrow.longValue();
      case Float narrow when type instanceof Types.DoubleType -> narrow.doubleValue();
      case Record struct -> project(struct, type.asStructType());
      case List<?> list ->
          list.stream()
              .<@Nullable Object>map(item -> projectValue(item, type.asListType().elementType()))
              .toList();
      case Map<?, ?> map ->
          convert(
              map,
              key -> projectValue(key, type.asMapType().keyType()),
              item -> projectValue(item, type.asMapType().valueType()));
      default -> value;
    };
  }

  private static Map<@Nullable Object, @Nullable Object> convert(
      Map<?, ?> map, UnaryOperator<@Nullable Object> keys, UnaryOperator<@Nullable Object> values) {
    Map<@Nullable Object, @Nullable Object> converted = new LinkedHashMap<>();
    map.forEach((key, value) -> converted.put(keys.apply(key), values.apply(value)));
    return converted;
  }
}
