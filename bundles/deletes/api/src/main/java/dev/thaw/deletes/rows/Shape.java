package dev.thaw.deletes.rows;

import java.util.List;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** An Iceberg type, reduced to what packing and unpacking need to know at each value. */
final class Shape {
  private static final int LONG_DIGITS = 18;

  /** The ways to pack a value, with the bytes that it takes after its tag, if fixed. */
  enum Kind {
    BOOLEAN(1),
    INT(4),
    LONG(8),
    FLOAT(4),
    DOUBLE(8),
    DATE(4),
    TIME(8),
    TIMESTAMP(8),
    TIMESTAMP_TZ(8),
    TIMESTAMP_NS(8),
    TIMESTAMP_TZ_NS(8),
    SHORT_DECIMAL(8),
    LONG_DECIMAL(16),
    STRING(-1),
    BYTES(-1),
    UUID(-1),
    VARIANT(-1),
    STRUCT(-1),
    LIST(-1),
    MAP(-1),
    UNKNOWN(0);

    final int width;

    Kind(int width) {
      this.width = width;
    }
  }

  final Kind kind;
  final int scale;
  final List<Types.NestedField> fields;
  final Shape[] children;

  Shape(Type type) {
    kind = kindOf(type);
    scale = type instanceof Types.DecimalType decimal ? decimal.scale() : 0;
    fields = type.isNestedType() ? type.asNestedType().fields() : List.of();
    children = fields.stream().map(field -> new Shape(field.type())).toArray(Shape[]::new);
  }

  /** Where the cell at {@code at} ends. */
  int skip(byte[] data, int at) {
    if (data[at] == Cells.NULL) {
      return at + 1;
    }
    if (kind.width >= 0) {
      return at + 1 + kind.width;
    }
    if (kind == Kind.STRUCT) {
      return skipChildren(data, at + 1, children.length);
    }
    int length = Cells.getLength(data, at);
    int next = at + Cells.lengthSize(length);
    if (children.length == 0) {
      return next + length;
    }
    for (int i = 0; i < length; i++) {
      next = skipChildren(data, next, children.length);
    }
    return next;
  }

  int skipChildren(byte[] data, int at, int count) {
    int next = at;
    for (int i = 0; i < count; i++) {
      next = children[i].skip(data, next);
    }
    return next;
  }

  static Kind kindOf(Type type) {
    return switch (type.typeId()) {
      case BOOLEAN -> Kind.BOOLEAN;
      case INTEGER -> Kind.INT;
      case LONG -> Kind.LONG;
      case FLOAT -> Kind.FLOAT;
      case DOUBLE -> Kind.DOUBLE;
      case DATE -> Kind.DATE;
      case TIME -> Kind.TIME;
      case TIMESTAMP ->
          ((Types.TimestampType) type).shouldAdjustToUTC() ? Kind.TIMESTAMP_TZ : Kind.TIMESTAMP;
      case TIMESTAMP_NANO ->
          ((Types.TimestampNanoType) type).shouldAdjustToUTC()
              ? Kind.TIMESTAMP_TZ_NS
              : Kind.TIMESTAMP_NS;
      case DECIMAL ->
          ((Types.DecimalType) type).precision() <= LONG_DIGITS
              ? Kind.SHORT_DECIMAL
              : Kind.LONG_DECIMAL;
      case STRING -> Kind.STRING;
      case FIXED, BINARY, GEOMETRY, GEOGRAPHY -> Kind.BYTES;
      case UUID -> Kind.UUID;
      case VARIANT -> Kind.VARIANT;
      case STRUCT -> Kind.STRUCT;
      case LIST -> Kind.LIST;
      case MAP -> Kind.MAP;
      case UNKNOWN -> Kind.UNKNOWN;
    };
  }
}
