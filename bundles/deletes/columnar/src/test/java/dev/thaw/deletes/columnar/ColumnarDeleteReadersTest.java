package dev.thaw.deletes.columnar;

import static dev.thaw.itest.tables.TestTable.keys;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.deletes.DeleteReaderContract;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowSource;
import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.TableFiles;
import dev.thaw.deletes.generic.GenericDeleteReaders;
import dev.thaw.itest.tables.TestTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.roaringbitmap.RoaringBitmap;

class ColumnarDeleteReadersTest extends DeleteReaderContract {
  private static final int ROWS = 30_000;
  private static final Schema MIXED =
      new Schema(
          required(1, "id", Types.LongType.get()),
          optional(2, "name", Types.StringType.get()),
          optional(3, "flag", Types.BooleanType.get()),
          optional(4, "price", Types.DecimalType.of(30, 4)),
          optional(5, "ratio", Types.DoubleType.get()),
          optional(6, "tags", Types.ListType.ofOptional(9, Types.StringType.get())),
          optional(
              7,
              "counts",
              Types.MapType.ofOptional(10, 11, Types.StringType.get(), Types.IntegerType.get())),
          optional(
              8,
              "place",
              Types.StructType.of(
                  optional(12, "day", Types.DateType.get()),
                  optional(13, "path", Types.ListType.ofOptional(14, Types.FloatType.get())))));

  @Override
  protected DeleteReaderFactory factory() {
    return new ColumnarDeleteReaders();
  }

  @Override
  protected FileFormat format() {
    return FileFormat.PARQUET;
  }

  @ParameterizedTest
  @CsvSource({"v1, zstd", "v2, snappy"})
  void skippingGivesTheRowsOfTheGenericReader(String pages, String codec, @TempDir Path folder) {
    TestTable table =
        TestTable.at(folder)
            .schema(MIXED)
            .property("write.parquet.page-version", pages)
            .property("write.parquet.compression-codec", codec)
            .property("write.parquet.page-row-limit", 700)
            .property("write.parquet.page-size-bytes", 4096)
            .property("write.parquet.dict-size-bytes", 8192)
            .property("write.parquet.row-group-size-bytes", 600_000)
            .create()
            .insert(keys(1, ROWS));
    Random random = new Random(7);
    List<RoaringBitmap> selections = new ArrayList<>();
    selections.add(RoaringBitmap.bitmapOfRange(0, ROWS));
    selections.add(RoaringBitmap.bitmapOfRange(20_990, 21_010));
    selections.add(RoaringBitmap.bitmapOf(0, 699, 700, 1400, ROWS - 1));
    for (int count : new int[] {1, 3, 10, 300, 10_000}) {
      selections.add(RoaringBitmap.bitmapOfUnordered(random.ints(count, 0, ROWS).toArray()));
    }
    List<String> all = rows(new GenericDeleteReaders(), table, selections.getFirst());
    for (RoaringBitmap positions : selections) {
      assertThat(rows(factory(), table, positions))
          .isEqualTo(positions.stream().mapToObj(all::get).toList());
    }
  }

  @Test
  void statisticsRuleOutRowGroups(@TempDir Path folder) {
    TestTable table =
        TestTable.at(folder).schema(MIXED).smallPages().create().insert(keys(1, 3000));
    DataFile file = table.dataFiles().getFirst();
    try (TableFiles files = new TableFiles(table.iceberg())) {
      assertThat(factory().rowGroups(files, file, MIXED, Expressions.alwaysTrue()))
          .hasSizeGreaterThan(2);
      assertThat(factory().rowGroups(files, file, MIXED, Expressions.equal("id", 2000L)))
          .singleElement()
          .matches(group -> group.contains(1999));
    }
  }

  private static List<String> rows(RowSource source, TestTable table, RoaringBitmap positions) {
    List<String> rows = new ArrayList<>();
    Schema schema = table.iceberg().schema();
    try (TableFiles files = new TableFiles(table.iceberg());
        RowCursor cursor = source.rows(files, table.dataFiles().getFirst(), schema, positions)) {
      for (RowsAt batch; (batch = cursor.next()) != null; ) {
        for (int row = 0; row < batch.size(); row++) {
          String cells =
              HexFormat.of()
                  .formatHex(batch.rows().data(), batch.rows().start(row), batch.rows().end(row));
          rows.add(batch.positions()[row] + ": " + cells);
        }
      }
    }
    return rows;
  }
}
