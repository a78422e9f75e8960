package dev.thaw.runtime.flink.engine;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.iceberg.View;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.types.DataType;
import org.apache.flink.table.types.logical.LogicalType;
import org.apache.flink.table.types.logical.LogicalTypeRoot;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.table.types.logical.VarCharType;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** Iceberg's types as Flink's. */
final class FlinkTypes {
  private static final int UUID_BYTES = 16;

  private FlinkTypes() {}

  static RowType row(Schema columns) {
    return (RowType) of(columns.asStruct(), "").notNull().getLogicalType();
  }

  /** The declared columns, if each has a type that holds all of its values. */
  static RowType checked(RowType declared, Schema schema) {
    Set<Integer> seen = new HashSet<>();
    for (RowType.RowField field : declared.getFields()) {
      Types.NestedField stored = schema.asStruct().field(View.find(schema, field.getName()));
      if (stored == null || !seen.add(stored.fieldId())) {
        throw new ThawException(
            "Cannot declare "
                + field.getName()
                + ": declare each column once, and a struct as a ROW.");
      }
      DataType usual = of(stored.type(), stored.name());
      if (!holds(field.getType(), stored.type())) {
        throw new ThawException(
            "The column %s is declared as %s, but Iceberg has it as %s. Declare it as %s."
                .formatted(
                    field.getName(), field.getType().asSummaryString(), stored.type(), usual));
      }
    }
    return declared;
  }

  /** A type, which is that of the field at {@code path}. */
  static DataType of(Type type, String path) {
    return switch (type.typeId()) {
      case BOOLEAN -> DataTypes.BOOLEAN();
      case INTEGER -> DataTypes.INT();
      case LONG -> DataTypes.BIGINT();
      case FLOAT -> DataTypes.FLOAT();
      case DOUBLE -> DataTypes.DOUBLE();
      case DATE -> DataTypes.DATE();
      case TIME -> DataTypes.TIME(3);
      case TIMESTAMP -> timestamp(((Types.TimestampType) type).shouldAdjustToUTC(), 6);
      case TIMESTAMP_NANO -> timestamp(((Types.TimestampNanoType) type).shouldAdjustToUTC(), 9);
      case DECIMAL ->
          DataTypes.DECIMAL(
              ((Types.DecimalType) type).precision(), ((Types.DecimalType) type).scale());
      case STRING -> DataTypes.STRING();
      case UUID -> DataTypes.BINARY(UUID_BYTES);
      case FIXED -> DataTypes.BINARY(((Types.FixedType) type).length());
      case BINARY, GEOMETRY, GEOGRAPHY -> DataTypes.BYTES();
      case VARIANT -> DataTypes.VARIANT();
      case STRUCT ->
          DataTypes.ROW(
              type.asStructType().fields().stream()
                  .map(field -> DataTypes.FIELD(field.name(), of(field, path)))
                  .toList());
      case LIST -> DataTypes.ARRAY(of(type.asListType().fields().getFirst(), path));
      case MAP ->
          DataTypes.MAP(
              of(type.asMapType().fields().getFirst(), path),
              of(type.asMapType().fields().getLast(), path));
      case UNKNOWN ->
          throw new ThawException(
              "The column " + path + " has the type unknown, which Flink lacks. Leave it out.");
    };
  }

  private static DataType of(Types.NestedField field, String parent) {
    DataType type = of(field.type(), parent.isEmpty() ? field.name() : parent + "." + field.name());
    return field.isRequired() ? type.notNull() : type;
  }

  private static DataType timestamp(boolean zoned, int precision) {
    return zoned ? DataTypes.TIMESTAMP_LTZ(precision) : DataTypes.TIMESTAMP(precision);
  }

  /** Nulls are not held against a type, since a primary key makes any column NOT NULL. */
  private static boolean holds(LogicalType declared, Type stored) {
    LogicalType usual = of(stored, "").getLogicalType();
    if (stored.isNestedType()) {
      List<Types.NestedField> fields = stored.asNestedType().fields();
      List<LogicalType> children = declared.getChildren();
      return declared.is(usual.getTypeRoot())
          && children.size() == fields.size()
          && (!(declared instanceof RowType row)
              || row.getFieldNames().equals(((RowType) usual).getFieldNames()))
          && IntStream.range(0, fields.size())
              .allMatch(i -> holds(children.get(i), fields.get(i).type()));
    }
    LogicalType type = declared.copy(true);
    return type.equals(usual)
        || switch (stored.typeId()) {
          case UUID ->
              type.equals(VarCharType.STRING_TYPE)
                  || type.equals(DataTypes.BYTES().getLogicalType());
          case FIXED -> type.equals(DataTypes.BYTES().getLogicalType());
          case TIME ->
              type.equals(VarCharType.STRING_TYPE)
                  || type.is(LogicalTypeRoot.TIME_WITHOUT_TIME_ZONE);
          default -> false;
        };
  }
}
