package dev.thaw.deletes.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.iceberg.variants.Variant;
import org.jspecify.annotations.Nullable;

/**
 * Packs Iceberg's values. It takes both their forms, since Iceberg's readers give the generic one
 * for what is in a file and the internal one for some defaults.
 */
final class Packer {
  private Packer() {}

  static void packFields(Shape struct, StructLike record, RowBuilder out) {
    for (int i = 0; i < struct.children.length; i++) {
      pack(struct.children[i], record.get(i, Object.class), out);
    }
  }

  static void pack(Shape shape, @Nullable Object value, RowBuilder out) {
    if (value == null) {
      out.putNull();
      return;
    }
    switch (shape.kind) {
      case BOOLEAN -> out.putBoolean((Boolean) value);
      case INT -> out.putInt(((Number) value).intValue());
      case LONG -> out.putLong(((Number) value).longValue());
      case FLOAT -> out.putFloat(((Number) value).floatValue());
      case DOUBLE -> out.putDouble(((Number) value).doubleValue());
      case DATE ->
          out.putInt(value instanceof LocalDate d ? DateTimeUtil.daysFromDate(d) : (Integer) value);
      case TIME, TIMESTAMP, TIMESTAMP_TZ -> out.putLong(micros(value));
      case TIMESTAMP_NS, TIMESTAMP_TZ_NS -> out.putLong(nanos(value));
      case SHORT_DECIMAL, LONG_DECIMAL ->
          out.putUnscaled(
              shape.kind.width,
              ((BigDecimal) value).setScale(shape.scale).unscaledValue().toByteArray());
      case STRING, BYTES, UUID -> out.putBytes(bytes(value));
      case VARIANT -> out.putBytes(VariantCells.pack((Variant) value));
      case STRUCT -> {
        out.putPresent();
        packFields(shape, (StructLike) value, out);
      }
      case LIST -> {
        Collection<?> elements = (Collection<?>) value;
        out.putLength(elements.size());
        elements.forEach(element -> pack(shape.children[0], element, out));
      }
      case MAP -> packMap(shape, (Map<?, ?>) value, out);
      case UNKNOWN -> out.putNull();
    }
  }

  /** Entries go in the order of their bytes, so that equal maps pack alike. */
  private static void packMap(Shape shape, Map<?, ?> map, RowBuilder out) {
    RowBuilder builder = new RowBuilder();
    map.forEach((key, value) -> {
      pack(shape.children[0], key, builder);
      pack(shape.children[1], value, builder);
      builder.endRow();
    });
    PackedRows entries = builder.build();
    byte[] data = entries.data();
    out.putLength(entries.size());
    IntStream.range(0, entries.size())
        .boxed()
        .sorted((a, b) ->
            Arrays.compareUnsigned(
                data, entries.start(a), entries.end(a), data, entries.start(b), entries.end(b)))
        .forEach(entry -> out.putPacked(data, entries.start(entry), entries.end(entry)));
  }

  private static long micros(Object value) {
    return switch (value) {
      case LocalTime time -> DateTimeUtil.microsFromTime(time);
      case LocalDate widened -> micros(widened.atStartOfDay());
      case LocalDateTime time -> DateTimeUtil.microsFromTimestamp(time);
      case OffsetDateTime time -> DateTimeUtil.microsFromTimestamptz(time);
      default -> (Long) value;
    };
  }

  private static long nanos(Object value) {
    return switch (value) {
      case LocalDate widened -> nanos(widened.atStartOfDay());
      case LocalDateTime time -> DateTimeUtil.nanosFromTimestamp(time);
      case OffsetDateTime time -> DateTimeUtil.nanosFromTimestamptz(time);
      default -> (Long) value;
    };
  }

  private static byte[] bytes(Object value) {
    return switch (value) {
      case CharSequence text -> text.toString().getBytes(UTF_8);
      case ByteBuffer buffer -> ByteBuffers.toByteArray(buffer);
      case UUID uuid -> UUIDUtil.convert(uuid);
      default -> (byte[]) value;
    };
  }
}
