package dev.thaw.deletes.columnar;

import dev.thaw.deletes.rows.RowLayout;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.IntLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimeUnit;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.jspecify.annotations.Nullable;

/** The ways in which a stored value becomes a packed cell with no object between. */
enum Conversion {
  BOOLEAN,
  INT,
  INT_TO_LONG,
  LONG,
  FLOAT,
  FLOAT_TO_DOUBLE,
  DOUBLE,
  BYTES,
  /** A decimal's digits, stored as big-endian bytes. */
  UNSCALED;

  /** How to read a stored column as a type, or null if that is for Iceberg's readers to do. */
  static @Nullable Conversion between(PrimitiveType stored, Type type) {
    if (!agrees(stored.getLogicalTypeAnnotation(), type)) {
      return null;
    }
    PrimitiveTypeName physical = stored.getPrimitiveTypeName();
    Type.TypeID id = type.typeId();
    boolean longDigits = id == Type.TypeID.DECIMAL && RowLayout.width(type) == Long.BYTES;
    return switch (physical) {
      case BOOLEAN -> id == Type.TypeID.BOOLEAN ? BOOLEAN : null;
      case INT32 ->
          switch (id) {
            case INTEGER, DATE -> INT;
            default -> id == Type.TypeID.LONG || longDigits ? INT_TO_LONG : null;
          };
      case INT64 ->
          switch (id) {
            case LONG, TIME, TIMESTAMP, TIMESTAMP_NANO -> LONG;
            default -> longDigits ? LONG : null;
          };
      case FLOAT ->
          id == Type.TypeID.FLOAT ? FLOAT : id == Type.TypeID.DOUBLE ? FLOAT_TO_DOUBLE : null;
      case DOUBLE -> id == Type.TypeID.DOUBLE ? DOUBLE : null;
      case BINARY, FIXED_LEN_BYTE_ARRAY ->
          switch (id) {
            case STRING, BINARY, FIXED, GEOMETRY, GEOGRAPHY -> BYTES;
            case UUID -> stored.getTypeLength() == 16 ? BYTES : null;
            case DECIMAL -> UNSCALED;
            default -> null;
          };
      case INT96 -> null;
    };
  }

  /** Whether the stored numbers have the type's unit, scale and sign. */
  private static boolean agrees(@Nullable LogicalTypeAnnotation annotation, Type type) {
    TimeUnit unit = type.typeId() == Type.TypeID.TIMESTAMP_NANO ? TimeUnit.NANOS : TimeUnit.MICROS;
    return switch (annotation) {
      case TimestampLogicalTypeAnnotation time -> time.getUnit() == unit;
      case TimeLogicalTypeAnnotation time -> time.getUnit() == unit;
      case IntLogicalTypeAnnotation number -> number.isSigned();
      case DecimalLogicalTypeAnnotation stored ->
          type instanceof Types.DecimalType decimal && decimal.scale() == stored.getScale();
      case null, default -> true;
    };
  }
}
