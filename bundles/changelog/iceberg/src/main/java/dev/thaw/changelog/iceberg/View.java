package dev.thaw.changelog.iceberg;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.Tables;
import dev.thaw.changelog.iceberg.read.RowFilter;
import dev.thaw.changelog.iceberg.reconcile.RowKey;
import dev.thaw.deletes.rows.RowLayout;
import dev.thaw.firehose.RowSchema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;

/**
 * The columns, key and filter that were asked for, in one schema of the table.
 *
 * @param schema the table's
 * @param columns what is read and compared
 */
public record View(
    Schema schema, Schema columns, RowLayout layout, RowKey key, RowFilter filter, RowSchema rows) {

  static View of(Schema schema, Options options, Tables tables) {
    Expression where =
        options.where().map(sql -> tables.filter(sql, schema)).orElse(Expressions.alwaysTrue());
    return of(schema, options.columns(), options.key(), where);
  }

  /** No names mean all columns, and no key means the identifier fields. */
  public static View of(
      Schema schema, List<String> names, List<String> keyNames, Expression where) {
    Schema columns = names.isEmpty() ? schema : select(schema, names);
    List<Integer> key = key(schema, columns, keyNames);
    RowLayout layout = new RowLayout(columns);
    RowFilter filter = new RowFilter(schema, where);
    return new View(
        schema, columns, layout, new RowKey(layout, key), filter, RowSchemas.of(columns, key));
  }

  /** The columns come in the order in which they are first named. */
  private static Schema select(Schema schema, List<String> names) {
    Map<Integer, Integer> parents = TypeUtil.indexParents(schema.asStruct());
    Set<Integer> ids = new LinkedHashSet<>();
    List<Integer> order = new ArrayList<>();
    for (String name : names) {
      int id = find(schema, name);
      ids.add(id);
      while (parents.containsKey(id)) {
        id = parents.get(id);
      }
      order.add(id);
    }
    return new Schema(
        TypeUtil.select(schema, ids).columns().stream()
            .sorted(Comparator.comparingInt(column -> order.indexOf(column.fieldId())))
            .toList());
  }

  /** Identifier fields are a key only if all of them are among the columns. */
  private static List<Integer> key(Schema schema, Schema columns, List<String> names) {
    if (names.isEmpty()) {
      List<Integer> declared = schema.identifierFieldIds().stream().sorted().toList();
      return declared.stream().allMatch(id -> columns.findField(id) != null) ? declared : List.of();
    }
    List<Integer> key = names.stream().map(name -> find(schema, name)).distinct().toList();
    for (int id : key) {
      if (columns.findField(id) == null) {
        throw new ThawException(
            "The key column %s is not among the selected columns."
                .formatted(schema.findColumnName(id)));
      }
    }
    return key;
  }

  /** A column or a struct's field, in any letter case unless that is ambiguous. */
  public static int find(Schema schema, String name) {
    Map<String, Integer> ids = new LinkedHashMap<>();
    index("", schema.asStruct(), ids);
    List<String> matches =
        ids.containsKey(name)
            ? List.of(name)
            : ids.keySet().stream().filter(name::equalsIgnoreCase).toList();
    return switch (matches.size()) {
      case 1 -> Objects.requireNonNull(ids.get(matches.getFirst()));
      case 0 ->
          throw new ThawException(
              "The table has no column " + name + ". " + Names.suggest(name, ids.keySet()));
      default ->
          throw new ThawException(
              "The column %s is ambiguous: it could be %s."
                  .formatted(name, String.join(" or ", matches)));
    };
  }

  private static void index(String prefix, Types.StructType struct, Map<String, Integer> ids) {
    for (Types.NestedField field : struct.fields()) {
      ids.put(prefix + field.name(), field.fieldId());
      if (field.type() instanceof Types.StructType members) {
        index(prefix + field.name() + ".", members, ids);
      }
    }
  }
}
