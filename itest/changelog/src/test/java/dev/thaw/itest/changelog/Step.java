package dev.thaw.itest.changelog;

import dev.thaw.itest.tables.TestTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type.TypeID;
import org.apache.iceberg.types.Types;

/**
 * One thing that happens to a table whose columns {@code id} and {@code flag} stay. A step that
 * does not fit the table as it is does nothing.
 */
record Step(Kind kind, int seed) {
  enum Kind {
    INSERT,
    INSERT_MANY,
    UPSERT,
    UPDATE_BY_POSITION,
    UPDATE_BY_REWRITE,
    DELETE_BY_KEY,
    DELETE_BY_OTHER_COLUMNS,
    DELETE_BY_POSITION,
    DELETE_BY_REWRITE,
    DELETE_WHAT_IT_INSERTS,
    DELETE_TWO_WAYS,
    SHUFFLE,
    REMOVE_DELETE_FILE,
    COMPACT,
    ADD_COLUMN,
    DROP_COLUMN,
    RENAME_COLUMN,
    WIDEN_COLUMN,
    REPARTITION,
    CHANGE_FILE_FORMAT,
    UPGRADE,
    ROLL_BACK,
    EXPIRE_OLDEST
  }

  private static final int KEYS = 300;
  private static final Set<Kind> NEED_DELETE_FILES =
      Set.of(
          Kind.UPSERT,
          Kind.UPDATE_BY_POSITION,
          Kind.DELETE_BY_KEY,
          Kind.DELETE_BY_OTHER_COLUMNS,
          Kind.DELETE_BY_POSITION,
          Kind.DELETE_WHAT_IT_INSERTS,
          Kind.DELETE_TWO_WAYS);

  void applyTo(TestTable table) {
    Random random = new Random(seed);
    int version = TableUtil.formatVersion(table.iceberg());
    if (version == 1 && NEED_DELETE_FILES.contains(kind)) {
      table.upgrade(2);
    }
    long[] keys = keys(random);
    List<Long> history = View.history(table);
    switch (kind) {
      case INSERT -> table.insert(keys);
      case INSERT_MANY -> table.insert(TestTable.keys(KEYS / 2, 2800));
      case UPSERT -> table.upsert(keys);
      case UPDATE_BY_POSITION -> table.updateByPosition(keys);
      case UPDATE_BY_REWRITE -> table.updateByRewrite(keys);
      case DELETE_BY_KEY -> table.deleteByKey(keys);
      case DELETE_BY_OTHER_COLUMNS -> deleteByOtherColumns(table, random);
      case DELETE_BY_POSITION -> table.deleteByPosition(keys);
      case DELETE_BY_REWRITE -> table.deleteByRewrite(keys);
      case DELETE_WHAT_IT_INSERTS ->
          table.commit(change ->
              change.insert(table.samples(keys)).deletePositions(table.hasKey(keys(random))));
      case DELETE_TWO_WAYS ->
          table.commit(change ->
              change
                  .deleteEqual(List.of("id"), table.samples(keys))
                  .deletePositions(table.hasKey(keys(random))));
      case SHUFFLE ->
          table.commit(
              change -> change.rewriteAll(rows -> shuffled(rows, table.hasKey(keys), random)));
      case REMOVE_DELETE_FILE ->
          withAny(table.deleteFiles(), random, file -> table.commit(change -> change.remove(file)));
      case COMPACT -> withAny(table.dataFiles(), random, _ -> table.compact());
      case ADD_COLUMN -> addColumn(table, version >= 3 && random.nextBoolean());
      case DROP_COLUMN ->
          withAny(movable(table), random, name -> table.alter(s -> s.deleteColumn(name)));
      case RENAME_COLUMN ->
          withAny(
              movable(table), random, name -> table.alter(s -> s.renameColumn(name, name + "_")));
      case WIDEN_COLUMN -> widen(table, random);
      case REPARTITION -> repartition(table, random);
      case CHANGE_FILE_FORMAT ->
          withAny(
              List.of("parquet", "orc", "avro"), random, f -> table.set("write.format.default", f));
      case UPGRADE -> table.upgrade(Math.min(3, version + 1));
      case ROLL_BACK -> withAny(history, random, table::rollbackTo);
      case EXPIRE_OLDEST ->
          withAny(history.subList(0, Math.min(1, history.size() - 1)), random, table::expire);
    }
  }

  /** A run of neighbours or a scattering, of a few keys or of many. */
  private static long[] keys(Random random) {
    int count = 1 + random.nextInt(random.nextBoolean() ? 5 : KEYS / 2);
    int first = random.nextInt(KEYS - count);
    return random.nextBoolean()
        ? TestTable.keys(first, first + count)
        : random.longs(count, 0, KEYS).distinct().toArray();
  }

  private static void deleteByOtherColumns(TestTable table, Random random) {
    Set<TypeID> keyTypes = Set.of(TypeID.INTEGER, TypeID.LONG, TypeID.STRING, TypeID.BOOLEAN);
    List<String> columns =
        new ArrayList<>(columns(table, c -> keyTypes.contains(c.type().typeId())));
    Collections.shuffle(columns, random);
    List<Record> rows = table.samples(random.longs(8, 0, KEYS).toArray());
    table.commit(change -> change.deleteEqual(columns.subList(0, 1 + random.nextInt(2)), rows));
  }

  private static List<Record> shuffled(List<Record> rows, Predicate<Record> drop, Random random) {
    List<Record> kept = new ArrayList<>(rows);
    kept.removeIf(drop);
    Collections.shuffle(kept, random);
    return kept;
  }

  private static void addColumn(TestTable table, boolean withDefault) {
    String name = "added" + table.iceberg().schemas().size();
    Literal<Integer> initial = withDefault ? Expressions.lit(7) : null;
    table.alter(schema -> schema.addColumn(name, Types.IntegerType.get(), initial));
  }

  private static void widen(TestTable table, Random random) {
    Set<TypeID> narrow = Set.of(TypeID.INTEGER, TypeID.FLOAT);
    withAny(
        columns(table, column -> narrow.contains(column.type().typeId())),
        random,
        name -> {
          boolean whole = table.iceberg().schema().findType(name).typeId() == TypeID.INTEGER;
          table.alter(
              s -> s.updateColumn(name, whole ? Types.LongType.get() : Types.DoubleType.get()));
        });
  }

  private static void repartition(TestTable table, Random random) {
    var fields =
        table.iceberg().spec().fields().stream().filter(f -> !f.transform().isVoid()).toList();
    if (fields.isEmpty()) {
      var term = random.nextBoolean() ? Expressions.ref("flag") : Expressions.bucket("id", 2);
      table.repartition(spec -> spec.addField(term));
    } else {
      table.repartition(spec -> spec.removeField(fields.getFirst().name()));
    }
  }

  private static List<String> movable(TestTable table) {
    return columns(table, column -> !Set.of("id", "flag").contains(column.name()));
  }

  private static List<String> columns(TestTable table, Predicate<Types.NestedField> wanted) {
    return table.iceberg().schema().columns().stream()
        .filter(wanted)
        .map(Types.NestedField::name)
        .toList();
  }

  private static <T> void withAny(List<T> choices, Random random, Consumer<T> action) {
    if (!choices.isEmpty()) {
      action.accept(choices.get(random.nextInt(choices.size())));
    }
  }
}
