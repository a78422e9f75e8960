package dev.thaw.itest.changelog;

import static dev.thaw.itest.tables.TestTable.keys;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.firehose.Batch;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.iceberg.expressions.Literal;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which commits, rows and columns a changelog holds. */
class RangeTest {
  @TempDir Path folder;

  @Test
  void aTableWithNoSnapshotHasNoChanges() throws IOException {
    assertThat(changes(TestTable.create(folder))).isEmpty();
  }

  @Test
  void fromIsLeftOutAndToIsTakenIn() throws IOException {
    TestTable table = TestTable.create(folder).insert(1).tag("a").insert(2).tag("b").insert(3);
    assertThat(changes(table, "from=a", "to=b")).containsExactly("insert [2, name-2]");
    assertThat(changes(table, "from=b", "to=b")).isEmpty();
  }

  @Test
  void rowsHaveTheSchemaOfTo() throws IOException {
    TestTable table = TestTable.create(folder).insert(1).tag("old");
    table.alter(schema -> schema.deleteColumn("name")).insert(2);
    assertThat(changes(table, "to=old")).containsExactly("insert [1, name-1]");
    assertThat(changes(table)).containsExactly("insert [1]", "insert [2]");
  }

  @Test
  void aGapAfterATagIsOneNetChange() throws IOException {
    TestTable table = TestTable.create(folder).insert(1, 2).tag("kept");
    table.insert(3).deleteByKey(1, 3).insert(4).insert(5);
    table.expire(table.snapshot(2), table.snapshot(3));
    List<Line> lines = Engine.FAST.lines(table, "from=kept");
    View.whole(table).check(lines, table.snapshot(1), View.history(table));
    assertThat(Line.texts(lines))
        .containsExactly("delete [1, name-1]", "insert [4, name-4]", "insert [5, name-5]");
  }

  @Test
  void aCompactionAtTheEndOfAGapIsNotSkipped() throws IOException {
    TestTable table = TestTable.create(folder).insert(1, 2).tag("kept").deleteByKey(1).compact();
    table.expire(table.snapshot(2));
    assertThat(changes(table, "from=kept")).containsExactly("delete [1, name-1]");
    assertThat(changes(table)).containsExactly("insert [2, name-2]");
  }

  @Test
  void netChangesComeAsUpdatePairs() throws IOException {
    TestTable table = TestTable.at(folder).key("id").create().insert(1, 2).tag("start");
    table.upsert(1).updateByPosition(1).insert(3).deleteByRewrite(3);
    assertThat(changes(table, "from=start", "net=true"))
        .containsExactly("update_before [1, name-1]", "update_after [1, name-1.2]");
  }

  @Test
  void onlyTrueRemovalsAreDeletes() throws IOException {
    TestTable table = TestTable.at(folder).key("id").create().insert(1, 2).upsert(1).deleteByKey(2);
    assertThat(changes(table, "op=delete")).containsExactly("delete [2, name-2]");
  }

  @Test
  void anUpdateThatLeavesTheFilterIsADelete() throws IOException {
    TestTable table = TestTable.at(folder).key("id").create().insert(1, 2).upsert(1, 2);
    assertThat(changes(table, "where=NAME = 'name-1'", "columns=ID"))
        .containsExactly("insert [1]", "delete [1]");
  }

  @Test
  void anUpdateOfOtherColumnsIsNothing() throws IOException {
    TestTable table = TestTable.create(folder).insert(1, 2).tag("start").updateByRewrite(1);
    assertThat(changes(table.upsert(2), "from=start", "columns=id")).isEmpty();
  }

  @Test
  void aFilterSeesTheDefaultOfAColumnThatOldFilesLack() throws IOException {
    TestTable table = TestTable.at(folder).version(3).create().insert(1, 2);
    table.alter(s -> s.addColumn("n", Types.IntegerType.get(), Literal.of(7))).deleteByKey(1);
    assertThat(changes(table, "where=n = 7", "columns=id"))
        .containsExactly("insert [1]", "insert [2]", "delete [1]");
    assertThat(changes(table, "where=n is null")).isEmpty();
  }

  @Test
  void aFilterOnOtherColumnsDoesNotHideEqualityDeletes() throws IOException {
    TestTable table = TestTable.create(folder).insert(1, 2).deleteByKey(1, 2);
    assertThat(changes(table, "where=name = 'name-2'"))
        .containsExactly("insert [2, name-2]", "delete [2, name-2]");
  }

  @Test
  void aCopyIsReadWithoutItsOriginal() throws IOException {
    TestTable table = TestTable.create(folder.resolve("a")).insert(1, 2).deleteByPosition(1);
    Path copy = Files.move(table.upgrade(3).deleteByPosition(2).path(), folder.resolve("b %20"));
    assertThat(changes(table, "table=" + copy))
        .containsExactly(
            "insert [1, name-1]", "insert [2, name-2]", "delete [1, name-1]", "delete [2, name-2]");
  }

  @Test
  void aCommitIsResumedExactlyAfterItsOnlyChangedColumnWasDropped() throws IOException {
    TestTable table = TestTable.create(folder).insert(keys(1, 6000)).tag("start");
    var settings = Engine.settings(table.updateByPosition(keys(1, 6000)), "from=start");
    List<Batch> batches = Engine.FAST.batches(settings, null);
    assertThat(batches.getFirst().endsCommit()).isFalse();

    table.alter(schema -> schema.deleteColumn("name"));
    assertThat(Line.of(Engine.CRAMPED.batches(settings, batches.getFirst().end())))
        .isEqualTo(Line.of(batches.subList(1, batches.size())));
  }

  private static List<String> changes(TestTable table, String... options) throws IOException {
    List<Line> lines = Engine.FAST.lines(table, options);
    assertThat(Engine.PLAIN.lines(table, options)).isEqualTo(lines);
    return Line.texts(lines);
  }
}
