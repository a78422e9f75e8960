package dev.thaw.runtime.flink.engine;

import static java.util.Objects.requireNonNull;

import dev.thaw.changelog.iceberg.View;
import dev.thaw.deletes.rows.Cells;
import dev.thaw.deletes.rows.FieldFinder;
import dev.thaw.deletes.rows.RowLayout;
import java.util.Arrays;
import org.apache.flink.table.data.DecimalData;
import org.apache.flink.table.data.GenericRowData;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.data.StringData;
import org.apache.flink.table.data.TimestampData;
import org.apache.flink.table.types.logical.RowType;
import org.apache.flink.types.RowKind;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** Makes Flink's rows of packed ones. The commonest types skip the plain Java value between. */
final class RowDecoder {
  private static final int MICROS_PER_MILLI = 1_000;
  private static final int NANOS_PER_MICRO = 1_000;

  private interface Cell {
    Object decode(byte[] data, int cell);
  }

  private record Column(RowType.RowField field, FieldFinder finder, Cell cell) {}

  private final Column[] columns;

  /** The view has the row's columns in the row's order. */
  RowDecoder(View view, RowType row) {
    columns = new Column[row.getFieldCount()];
    for (int i = 0; i < columns.length; i++) {
      Types.NestedField stored = view.columns().columns().get(i);
      RowType.RowField field = row.getFields().get(i);
      columns[i] = new Column(field, view.layout().finder(stored.fieldId()), cell(stored, field));
    }
  }

  RowData decode(RowKind kind, byte[] data, int start) {
    GenericRowData row = new GenericRowData(kind, columns.length);
    int cell = start;
    for (int i = 0; i < columns.length; i++) {
      Column column = columns[i];
      if (data[cell] != Cells.NULL) {
        row.setField(i, column.cell().decode(data, cell));
      } else if (!column.field().getType().isNullable()) {
        throw FlinkValues.unexpectedNull(column.field().getName());
      }
      cell = column.finder().end(data, cell);
    }
    return row;
  }

  private static Cell cell(Types.NestedField stored, RowType.RowField field) {
    return switch (stored.type()) {
      case Types.IntegerType _, Types.DateType _ -> Cells::getInt;
      case Types.LongType _ -> Cells::getLong;
      case Types.StringType _ -> RowDecoder::string;
      case Types.TimestampType _ -> RowDecoder::timestamp;
      case Types.DecimalType type when RowLayout.width(type) == Long.BYTES ->
          (data, cell) ->
              DecimalData.fromUnscaledLong(
                  Cells.getLong(data, cell), type.precision(), type.scale());
      default -> {
        RowLayout alone = new RowLayout(new Schema(stored));
        yield (data, cell) ->
            requireNonNull(
                FlinkValues.of(alone.values(data, cell)[0], field.getType(), field.getName()));
      }
    };
  }

  /** A copy, so that a value kept in state does not keep its whole batch. */
  private static StringData string(byte[] data, int cell) {
    int length = Cells.getLength(data, cell);
    int body = cell + Cells.lengthSize(length);
    return StringData.fromBytes(Arrays.copyOfRange(data, body, body + length));
  }

  private static TimestampData timestamp(byte[] data, int cell) {
    long micros = Cells.getLong(data, cell);
    return TimestampData.fromEpochMillis(
        Math.floorDiv(micros, MICROS_PER_MILLI),
        Math.floorMod(micros, MICROS_PER_MILLI) * NANOS_PER_MICRO);
  }
}
