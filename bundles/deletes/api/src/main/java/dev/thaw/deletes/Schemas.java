package dev.thaw.deletes;

import dev.thaw.base.ThawException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/** Schemas for reading the columns that deletes match on. Fields are matched by id. */
final class Schemas {
  private Schemas() {}

  /** The fields with these ids, each from the first schema that has it, in the order of ids. */
  static Schema select(List<Schema> schemas, Collection<Integer> ids) {
    Schema selected = new Schema();
    for (int id : ids.stream().sorted().toList()) {
      Schema source =
          schemas.stream()
              .filter(schema -> schema.findField(id) != null)
              .findFirst()
              .orElseThrow(() ->
                  new ThawException(
                      "Cannot apply equality deletes on field %d: the table has no such field."
                          .formatted(id)));
      selected = union(selected, TypeUtil.select(source, Set.of(id)));
    }
    return new Schema(
        selected.columns().stream()
            .sorted(Comparator.comparingInt(Types.NestedField::fieldId))
            .toList());
  }

  /** The first schema, then what only the second has. A name that is taken gets a suffix. */
  static Schema union(Schema first, Schema second) {
    return new Schema(union(first.columns(), second.columns()));
  }

  private static List<Types.NestedField> union(
      List<Types.NestedField> first, List<Types.NestedField> second) {
    List<Types.NestedField> all = new ArrayList<>(first);
    for (Types.NestedField field : second) {
      int at = all.stream().map(Types.NestedField::fieldId).toList().indexOf(field.fieldId());
      if (at < 0) {
        boolean taken = all.stream().anyMatch(other -> other.name().equals(field.name()));
        String name = taken ? field.name() + "_" + field.fieldId() : field.name();
        all.add(Types.NestedField.from(field).withName(name).build());
      } else if (field.type().isStructType()) {
        List<Types.NestedField> members =
            union(all.get(at).type().asStructType().fields(), field.type().asStructType().fields());
        all.set(
            at, Types.NestedField.from(all.get(at)).ofType(Types.StructType.of(members)).build());
      }
    }
    return all;
  }
}
