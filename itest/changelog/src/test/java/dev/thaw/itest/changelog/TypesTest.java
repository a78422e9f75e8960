package dev.thaw.itest.changelog;

import static dev.thaw.itest.tables.TestTable.keys;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.tables.NewTable;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.ListType;
import org.apache.iceberg.types.Types.MapType;
import org.apache.iceberg.types.Types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Every type, in every encoding, through every kind of change. */
class TypesTest {
  private static final List<Type> KEYS =
      types(
          "boolean; int; long; decimal(5,2); decimal(18,6); decimal(38,10); date; time; timestamp;"
              + " timestamptz; timestamp_ns; timestamptz_ns; string; uuid; fixed[5]; binary");
  private static final List<Type> OTHERS = types("float; double; variant; unknown");
  private static final Type TEXT = Types.StringType.get();
  private static final Type POINT =
      StructType.of(
          required(101, "x", Types.IntegerType.get()),
          optional(102, "y", Types.FloatType.get()),
          optional(
              103, "inner", StructType.of(optional(104, "at", Types.TimestampType.withZone()))));
  private static final List<Type> NESTED =
      List.of(
          POINT,
          ListType.ofOptional(105, TEXT),
          ListType.ofRequired(106, ListType.ofOptional(107, Types.BinaryType.get())),
          ListType.ofOptional(108, StructType.of(optional(109, "d", Types.DecimalType.of(9, 3)))),
          MapType.ofOptional(110, 111, TEXT, ListType.ofOptional(112, Types.DoubleType.get())),
          MapType.ofRequired(113, 114, Types.IntegerType.get(), Types.UUIDType.get()),
          StructType.of(optional(115, "v", Types.VariantType.get())));

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "v1, true, zstd",
    "v1, false, snappy",
    "v2, true, gzip",
    "v2, false, lz4_raw",
    "v2, false, uncompressed"
  })
  void parquet(String pages, boolean dictionary, String codec) throws IOException {
    changeEveryWay(
        table(KEYS, OTHERS, NESTED)
            .smallPages()
            .property("write.parquet.page-version", pages)
            .property("write.parquet.compression-codec", codec)
            .property("parquet.enable.dictionary", dictionary));
  }

  @Test
  void parquetWhoseDictionariesOverflow() throws IOException {
    changeEveryWay(
        table(KEYS, OTHERS, NESTED)
            .property("write.parquet.page-row-limit", 20)
            .property("write.parquet.dict-size-bytes", 200));
  }

  @Test
  void shreddedVariants() throws IOException {
    changeEveryWay(table(types("variant")).property("write.parquet.shred-variants", true));
  }

  @Test
  void avro() throws IOException {
    changeEveryWay(table(KEYS, OTHERS, NESTED).format(FileFormat.AVRO));
  }

  /** Iceberg writes no variants to ORC. */
  @Test
  void orc() throws IOException {
    changeEveryWay(
        table(KEYS, types("float; double; unknown"), NESTED.subList(0, 6)).format(FileFormat.ORC));
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "AVRO"})
  void geometries(FileFormat format) throws IOException {
    changeEveryWay(table(types("geometry; geography")).format(format));
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void equalityDeletesOnEachTypeAndOnNulls(FileFormat format) throws IOException {
    TestTable table = table(KEYS).format(format).create().insert(keys(1, 150));
    for (int column = KEYS.size(); column > 0; column--) {
      List<String> key = List.of("c" + column);
      var rows = table.samples(column * 5L, column * 5L + 1);
      table.commit(change -> change.deleteEqual(key, rows));
      if (table.rows().size() < 60) {
        table.insert(keys(1, 150));
      }
    }
    View.checkEverywhere(table);
  }

  /** Parquet orders the bounds of UUIDs as unsigned, and Iceberg compares them as signed. */
  @Test
  void aFilterFindsEachUuid() throws IOException {
    TestTable table = table(types("uuid")).smallPages().create().insert(keys(1, 120));
    for (var row : table.samples(1, 2, 3, 4)) {
      assertThat(Engine.FAST.lines(table, "where=c1 = '" + row.get(1) + "'")).hasSize(1);
    }
  }

  @Test
  void equalityDeletesOnFieldsOfAStruct() throws IOException {
    TestTable table = table(List.of(POINT)).create().insert(keys(1, 100));
    table.commit(change -> change.deleteEqual(List.of("c1.x"), table.samples(1, 2, 3)));
    table.commit(change -> change.deleteEqual(List.of("id", "c1.inner.at"), table.samples(4, 5)));
    View.checkEverywhere(table);
  }

  @Test
  void identityPartitionsOfEachType() throws IOException {
    List<Type> floats = types("float; double");
    NewTable partitioned =
        table(KEYS, floats)
            .partitionedBy(spec -> {
              for (int column = 1; column <= KEYS.size() + floats.size(); column++) {
                spec.identity("c" + column);
              }
              return spec;
            });
    TestTable table = partitioned.create().insert(keys(7, 13)).deleteByKey(8, 11);
    View.checkEverywhere(table.updateByPosition(9, 12));
  }

  @ParameterizedTest
  @EnumSource(names = {"PARQUET", "ORC", "AVRO"})
  void oldRowsHaveTheInitialDefaultsOfNewColumns(FileFormat format) throws IOException {
    TestTable table = table(List.of(POINT)).format(format).create().insert(keys(1, 30));
    table.alter(schema -> {
      schema.addRequiredColumn("count", Types.LongType.get(), Expressions.lit(7L));
      schema.addColumn("word", TEXT, Expressions.lit("none"));
      schema.addColumn("price", Types.DecimalType.of(5, 2), Literal.of(new BigDecimal("1.50")));
      schema.addColumn("day", Types.DateType.get(), Literal.of("2027-01-05"));
      schema.addColumn("at", Types.TimestampType.withZone(), Expressions.micros(1_000_001));
      schema.addColumn("uuid", Types.UUIDType.get(), Literal.of(new UUID(1, 2)));
      schema.addColumn("code", Types.FixedType.ofLength(2), Literal.of(new byte[] {1, 2}));
      schema.addColumn("blob", Types.BinaryType.get(), Literal.of(ByteBuffer.allocate(3)));
      schema.addColumn("c1", "z", Types.IntegerType.get(), Expressions.lit(9));
    });
    table.insert(keys(31, 40)).deleteByPosition(2, 32).updateByRewrite(33);
    table.commit(change -> change.deleteEqual(List.of("word"), table.rows().subList(0, 1)));
    View.checkEverywhere(table);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "avro"})
  void nestedFieldsAreRenamedWidenedAddedAndDropped(String format) throws IOException {
    TestTable table =
        table(NESTED.subList(0, 5))
            .format(FileFormat.fromString(format))
            .create()
            .insert(keys(1, 60));
    table.alter(schema -> {
      schema.updateColumn("c1.x", Types.LongType.get()).renameColumn("c1.x", "east");
      schema.updateColumn("c1.y", Types.DoubleType.get());
      schema.addColumn("c1.inner", "note", TEXT).deleteColumn("c1.inner.at");
      schema.updateColumn("c4.element.d", Types.DecimalType.of(20, 3));
      schema.addColumn("c4", "e", TEXT).deleteColumn("c2").moveAfter("c5", "id");
    });
    View.checkEverywhere(table.deleteByPosition(3, 30).updateByRewrite(4, 40));
  }

  private static void changeEveryWay(NewTable empty) throws IOException {
    TestTable table = empty.create().insert(keys(1, 230));
    table.updateByPosition(1, 10, 11, 49, 50, 51, 120, 230).upsert(2, 10, 77, 78, 229);
    table.deleteByPosition(keys(90, 165)).updateByRewrite(3, 200).removeLastDeleteFile();
    View.checkEverywhere(
        table.commit(change -> change.rewriteAll(r -> r.reversed().subList(5, 99))));
  }

  static Schema everyType() {
    return schema(KEYS, OTHERS, NESTED);
  }

  @SafeVarargs
  private NewTable table(List<Type>... groups) {
    return TestTable.at(folder).version(3).schema(schema(groups));
  }

  /** The columns {@code id}, {@code c1}, {@code c2} and so on. */
  @SafeVarargs
  private static Schema schema(List<Type>... groups) {
    List<Types.NestedField> columns = new ArrayList<>();
    columns.add(required(1, "id", Types.LongType.get()));
    for (List<Type> group : groups) {
      group.forEach(type -> columns.add(optional(columns.size() + 1, "c" + columns.size(), type)));
    }
    return TypeUtil.assignFreshIds(new Schema(columns), new AtomicInteger()::incrementAndGet);
  }

  private static List<Type> types(String names) {
    return Arrays.stream(names.split("; ")).map(Types::fromTypeName).toList();
  }
}
