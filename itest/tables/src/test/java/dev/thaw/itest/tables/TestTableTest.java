package dev.thaw.itest.tables;

import static dev.thaw.itest.tables.TestTable.keys;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TestTableTest {
  @TempDir Path folder;

  @Test
  void aStoryLeavesTheRowsThatItTells() {
    TestTable table = TestTable.create(folder).insert(1, 2, 3).deleteByKey(2).upsert(3).compact();

    assertThat(table.rows()).containsExactly(table.row(1L, "name-1"), table.row(3L, "name-3.1"));
    assertThat(table.rowsAt(table.snapshot(1))).hasSize(3);
    assertThat(folder.resolve("metadata/v5.metadata.json")).exists();
  }

  @Test
  void smallPagesMakeManyRowGroups() {
    TestTable table = TestTable.at(folder).smallPages().create().insert(keys(1, 200));

    assertThat(table.dataFiles().getFirst().splitOffsets()).hasSize(4);
  }

  @ParameterizedTest
  @CsvSource({"PARQUET,file", "ORC,partition", "AVRO,file"})
  void theModelAgreesWithIcebergsReader(FileFormat format, String granularity) throws IOException {
    TestTable table =
        TestTable.at(folder)
            .format(format)
            .property("write.delete.granularity", granularity)
            .partitionedBy(spec -> spec.bucket("id", 2))
            .create();
    table.insert(keys(1, 20)).insert(keys(21, 30)).deleteByPosition(1, 2, 21).upsert(3, 4);
    table.alter(schema -> schema.addColumn("score", Types.DoubleType.get()));
    table.repartition(spec -> spec.removeField("id_bucket")).deleteByKey(5).removeLastDeleteFile();
    table.updateByRewrite(22).tag("kept").upgrade(3).updateByPosition(6).deleteByPosition(7, 8);
    table.deleteByRewrite(23).rollbackTo(table.snapshot(9)).compact().expire(table.snapshot(1));

    assertThat(table.rows()).hasSize(25);
    for (var snapshot : table.iceberg().snapshots()) {
      List<Object> read = new ArrayList<>();
      var scan = IcebergGenerics.read(table.iceberg()).useSnapshot(snapshot.snapshotId());
      try (var rows = scan.project(table.iceberg().schema()).build()) {
        rows.forEach(row ->
            read.add(Values.toMap(Values.project(row, table.iceberg().schema().asStruct()))));
      }
      assertThat(read)
          .containsExactlyInAnyOrderElementsOf(
              table.rowsAt(snapshot.snapshotId()).stream().map(Values::toMap).toList());
    }
  }
}
