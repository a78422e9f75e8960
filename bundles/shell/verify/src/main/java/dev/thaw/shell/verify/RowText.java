package dev.thaw.shell.verify;

import dev.thaw.firehose.Row;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.DateTimeUtil;
import org.apache.iceberg.util.UUIDUtil;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantArray;
import org.apache.iceberg.variants.VariantObject;
import org.apache.iceberg.variants.VariantPrimitive;
import org.jspecify.annotations.Nullable;

/**
 * Writes Iceberg's records and Thaw's rows as text that is equal exactly if they are: NaN equals
 * NaN, -0.0 is not 0.0, bytes go by content, and maps have no order.
 */
final class RowText {
  private final StringBuilder text = new StringBuilder(128);

  private RowText() {}

  /** The given columns of a record, which may have more. */
  static String of(Record record, List<Types.NestedField> columns) {
    RowText row = new RowText();
    columns.forEach(column -> row.column(column.name(), selected(record, column)));
    return row.text.toString();
  }

  /** A field's value; of a struct, only the members that its type has. */
  private static @Nullable Object selected(Record record, Types.NestedField field) {
    Object value = record.getField(field.name());
    // Iceberg's reader gives bytes where a Parquet file does not mark its column as a UUID.
    if (value instanceof byte[] bytes && field.type() instanceof Types.UUIDType) {
      return UUIDUtil.convert(bytes);
    }
    if (!(value instanceof Record struct)) {
      return value;
    }
    Map<String, @Nullable Object> members = new HashMap<>();
    field.type().asStructType().fields().forEach(f -> members.put(f.name(), selected(struct, f)));
    return members;
  }

  static String of(Row values) {
    RowText row = new RowText();
    for (int i = 0; i < values.size(); i++) {
      row.column(values.schema().fields().get(i).name(), values.get(i));
    }
    return row.text.toString();
  }

  private void column(String name, @Nullable Object value) {
    text.append(text.isEmpty() ? "" : ", ").append(name).append('=');
    write(value);
  }

  private void write(@Nullable Object value) {
    switch (value) {
      case null -> text.append("null");
      case CharSequence string ->
          text.append('"')
              .append(string.toString().replace("\\", "\\\\").replace("\"", "\\\""))
              .append('"');
      case BigDecimal decimal -> text.append(decimal.toPlainString());
      case byte[] bytes -> HexFormat.of().formatHex(text.append("0x"), bytes);
      case ByteBuffer bytes -> write(ByteBuffers.toByteArray(bytes));
      case OffsetDateTime zoned -> text.append(zoned.toInstant());
      case List<?> list -> text.append(list.stream().map(RowText::nested).toList());
      case Map<?, ?> map -> {
        List<String> entries = new ArrayList<>();
        map.forEach((key, item) -> entries.add(entry(key, item)));
        writeUnordered(entries);
      }
      case Record struct -> {
        List<String> entries = new ArrayList<>();
        for (Types.NestedField field : struct.struct().fields()) {
          entries.add(entry(field.name(), struct.getField(field.name())));
        }
        writeUnordered(entries);
      }
      case Variant variant -> write(variant.value());
      case VariantPrimitive<?> primitive -> write(valueOf(primitive));
      case VariantArray array ->
          write(IntStream.range(0, array.numElements()).mapToObj(array::get).toList());
      case VariantObject object -> {
        List<String> entries = new ArrayList<>();
        object.fieldNames().forEach(name -> entries.add(entry(name, object.get(name))));
        writeUnordered(entries);
      }
      default -> text.append(value);
    }
  }

  private void writeUnordered(List<String> entries) {
    entries.sort(null);
    text.append('{').append(String.join(", ", entries)).append('}');
  }

  private static String entry(@Nullable Object key, @Nullable Object value) {
    return nested(key) + ": " + nested(value);
  }

  private static String nested(@Nullable Object value) {
    RowText nested = new RowText();
    nested.write(value);
    return nested.text.toString();
  }

  private static @Nullable Object valueOf(VariantPrimitive<?> primitive) {
    Object value = primitive.get();
    return switch (primitive.type()) {
      case DATE -> DateTimeUtil.dateFromDays((Integer) value);
      case TIME -> DateTimeUtil.timeFromMicros((Long) value);
      case TIMESTAMPTZ -> DateTimeUtil.timestamptzFromMicros((Long) value);
      case TIMESTAMPNTZ -> DateTimeUtil.timestampFromMicros((Long) value);
      case TIMESTAMPTZ_NANOS -> DateTimeUtil.timestamptzFromNanos((Long) value);
      case TIMESTAMPNTZ_NANOS -> DateTimeUtil.timestampFromNanos((Long) value);
      default -> value;
    };
  }
}
