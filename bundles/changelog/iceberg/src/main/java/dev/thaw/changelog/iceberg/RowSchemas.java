package dev.thaw.changelog.iceberg;

import dev.thaw.deletes.rows.RowLayout;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Iceberg's schemas as the firehose's. */
final class RowSchemas {
  private RowSchemas() {}

  /** A key within a struct still pairs updates, but a row's schema can name only columns. */
  static RowSchema of(Schema columns, List<Integer> key) {
    boolean flat = key.stream().allMatch(id -> columns.asStruct().field(id) != null);
    return new RowSchema(
        fields(columns.asStruct()),
        flat ? key.stream().map(columns::findColumnName).toList() : List.of());
  }

  private static List<Field> fields(Types.StructType struct) {
    return struct.fields().stream()
        .map(field ->
            new Field(
                field.fieldId(),
                field.name(),
                type(field.type()),
                field.isRequired(),
                RowLayout.plain(field.type(), field.initialDefault())))
        .toList();
  }

  private static Type type(org.apache.iceberg.types.Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> Simple.BOOLEAN;
      case INTEGER -> Simple.INT;
      case LONG -> Simple.LONG;
      case FLOAT -> Simple.FLOAT;
      case DOUBLE -> Simple.DOUBLE;
      case DATE -> Simple.DATE;
      case TIME -> Simple.TIME;
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC() ? Simple.TIMESTAMP_TZ : Simple.TIMESTAMP;
      case TIMESTAMP_NANO ->
          ((Types.TimestampNanoType) type).shouldAdjustToUTC()
              ? Simple.TIMESTAMP_TZ_NS
              : Simple.TIMESTAMP_NS;
      case STRING -> Simple.STRING;
      case UUID -> Simple.UUID;
      case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> Simple.BYTES;
      case VARIANT, UNKNOWN -> Simple.ANY;
      case DECIMAL -> {
        Types.DecimalType decimal = (Types.DecimalType) type;
        yield new Type.Decimal(decimal.precision(), decimal.scale());
      }
      case STRUCT -> new Type.Struct(fields(type.asStructType()));
      case LIST -> new Type.ListOf(type(type.asListType().elementType()));
      case MAP ->
          new Type.MapOf(type(type.asMapType().keyType()), type(type.asMapType().valueType()));
    };
  }
}
