package dev.thaw.deletes.rows;

import java.util.List;

/** Finds one field's cell in packed rows without unpacking them. Immutable. */
public final class FieldFinder {
  private final Shape[] structs;
  private final int[] places;
  private final Shape field;

  FieldFinder(List<Shape> structs, List<Integer> places) {
    this.structs = structs.toArray(Shape[]::new);
    this.places = places.stream().mapToInt(Integer::intValue).toArray();
    this.field = structs.getLast().children[places.getLast()];
  }

  /** The field's cell in the row at {@code start}, or the null cell of a struct around it. */
  public int find(byte[] data, int start) {
    int cell = structs[0].skipChildren(data, start, places[0]);
    for (int depth = 1; depth < places.length && data[cell] != Cells.NULL; depth++) {
      cell = structs[depth].skipChildren(data, cell + 1, places[depth]);
    }
    return cell;
  }

  /** Where a cell of this field ends. */
  public int end(byte[] data, int cell) {
    return field.skip(data, cell);
  }
}
