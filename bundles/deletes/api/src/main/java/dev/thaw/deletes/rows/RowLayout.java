package dev.thaw.deletes.rows;

import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/** How the rows of one schema are packed: a cell for each column, in order. Immutable. */
public final class RowLayout {
  private final Shape row;

  public RowLayout(Schema schema) {
    this.row = new Shape(schema.asStruct());
  }

  /** The bytes of a value of a type after its tag, or -1 if they vary. */
  public static int width(Type type) {
    return Shape.kindOf(type).width;
  }

  /** One value, in Iceberg's generic or internal form, as a row of one cell. */
  public static PackedRows cell(Type type, @Nullable Object value) {
    RowBuilder out = new RowBuilder();
    Packer.pack(new Shape(type), value, out);
    out.endRow();
    return out.build();
  }

  /** The plain Java value for one in Iceberg's generic or internal form. */
  public static @Nullable Object plain(Type type, @Nullable Object value) {
    return new Unpacker(cell(type, value).data(), 0).next(new Shape(type));
  }

  /** Adds a row that one of Iceberg's readers gave. */
  public void pack(StructLike record, RowBuilder out) {
    Packer.packFields(row, record, out);
    out.endRow();
  }

  /**
   * The plain Java values of the row at {@code start}: boxed primitives, {@code BigDecimal}, {@code
   * String}, {@code byte[]}, {@code UUID}, {@code java.time} values, lists and maps.
   */
  public @Nullable Object[] values(byte[] data, int start) {
    Unpacker cells = new Unpacker(data, start);
    @Nullable Object[] values = new @Nullable Object[row.children.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = cells.next(row.children[i]);
    }
    return values;
  }

  /** Finds a column, or a field within structs, in packed rows. */
  public FieldFinder finder(int fieldId) {
    List<Shape> structs = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    for (Shape struct = row; struct.kind == Shape.Kind.STRUCT; ) {
      int place = placeOf(struct, fieldId);
      if (place < 0) {
        break;
      }
      structs.add(struct);
      places.add(place);
      if (struct.fields.get(place).fieldId() == fieldId) {
        return new FieldFinder(structs, places);
      }
      struct = struct.children[place];
    }
    throw new IllegalArgumentException("No field " + fieldId + " outside lists and maps");
  }

  private static int placeOf(Shape struct, int fieldId) {
    for (int i = 0; i < struct.children.length; i++) {
      Type type = struct.fields.get(i).type();
      if (struct.fields.get(i).fieldId() == fieldId
          || (type.isStructType()
              && TypeUtil.indexById(type.asStructType()).containsKey(fieldId))) {
        return i;
      }
    }
    return -1;
  }
}
