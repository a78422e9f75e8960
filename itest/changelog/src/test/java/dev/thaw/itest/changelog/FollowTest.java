package dev.thaw.itest.changelog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.iceberg.IcebergChangelogs;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.Position;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FollowTest {
  private final IcebergChangelogs changelogs = Engine.FAST.start();
  @TempDir Path folder;
  private TestTable table;
  private Firehose follower;
  private Position position;

  @BeforeEach
  void createTable() {
    table = TestTable.create(folder.resolve("orders"));
  }

  @AfterEach
  void stop() {
    if (follower != null) {
      follower.close();
    }
    changelogs.close();
  }

  @Test
  void anEmptyTableIsWaitedFor() throws IOException {
    follow("start=current");
    table.insert(1);
    assertThat(next()).containsExactly("insert [1, name-1]");
  }

  @Test
  void currentSendsNoRowThatWasErased() throws IOException {
    table.insert(1, 2).deleteByKey(1);
    follow("start=current");
    assertThat(next()).containsExactly("insert [2, name-2]");
  }

  @Test
  void latestSkipsWhatIsThere() throws IOException {
    table.insert(1, 2);
    follow("start=latest");
    table.deleteByPosition(2);
    assertThat(next()).containsExactly("delete [2, name-2]");
  }

  @Test
  void aRollbackComesOutAsTheChangesThatUndoIt() throws IOException {
    table.insert(1, 2).deleteByKey(1).insert(3);
    follow("start=current");
    next();
    table.rollbackTo(table.snapshot(1));
    assertThat(next()).containsExactly("delete [3, name-3]", "insert [1, name-1]");
    table.insert(4);
    assertThat(next()).containsExactly("insert [4, name-4]");
  }

  @Test
  void aRollbackWhileAwayIsUndoneOnResuming() throws IOException {
    table.insert(1).insert(2);
    follow("start=current");
    next();
    follower.close();
    table.rollbackTo(table.snapshot(1)).insert(3);
    follow("start=current");
    assertThat(next()).containsExactly("delete [2, name-2]", "insert [3, name-3]");
  }

  @Test
  void aSchemaChangeShowsFromItsCommitOn() throws IOException {
    table.insert(1, 2);
    follow();
    assertThat(next()).containsExactly("insert [1, name-1]", "insert [2, name-2]");
    table.alter(schema -> schema.addColumn("city", Types.StringType.get()).deleteColumn("name"));
    table.upsert(1);
    assertThat(next()).containsExactly("delete [1, null]", "insert [1, city-1.1]");
  }

  @Test
  void anotherBranchIsFollowedApartFromMain() throws IOException {
    table.insert(1).onBranch("audit");
    follow("branch=audit", "start=latest");
    table.onBranch("main").insert(2).onBranch("audit").insert(3);
    assertThat(next()).containsExactly("insert [3, name-3]");
  }

  @Test
  void expiryBehindAFollowerDoesNotDisturbIt() throws IOException {
    table.insert(1, 2).deleteByRewrite(1).insert(3);
    follow();
    next();
    table.expire(table.snapshot(1), table.snapshot(2)).deleteByKey(2);
    assertThat(next()).containsExactly("delete [2, name-2]");
  }

  @Test
  void anExpiredPositionIsRefusedWithTheOldestSnapshotKept() throws IOException {
    table.insert(1);
    follow();
    next();
    follower.close();
    table.insert(2).insert(3).expire(table.snapshot(1), table.snapshot(2));
    assertThatThrownBy(this::follow)
        .isInstanceOf(ThawException.class)
        .hasMessageContainingAll("expired", "" + table.snapshot(1), "" + table.snapshot(3));
  }

  @Test
  void aTableThatWasDroppedAndCreatedAgainIsAnError() throws IOException {
    table.insert(1);
    follow();
    next();
    TestTable other = TestTable.create(folder.resolve("other")).insert(7).insert(8);
    Files.move(table.path(), folder.resolve("dropped"));
    Files.move(other.path(), table.path());
    assertThatThrownBy(this::next).isInstanceOf(ThawException.class).hasMessageContaining("orders");
    follower.close();
    assertThatThrownBy(this::follow)
        .isInstanceOf(ThawException.class)
        .hasMessageContaining("orders");
  }

  /** What a follower remembers from commit to commit must never go stale. */
  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aFollowerKeepsUpWithARandomHistory(int seed) throws IOException {
    Random random = new Random(seed);
    table = TestTable.at(folder.resolve("random")).schema(RandomHistoryTest.COLUMNS).create();
    table.insert(TestTable.keys(0, 200));
    follow();
    List<Step.Kind> kinds = List.of(Step.Kind.values());
    Long last = null;
    for (int step = 0; step < Integer.getInteger("thaw.followSteps", 25); step++) {
      if (last == null || table.snapshot() != last) {
        View.whole(table).check(nextLines(), last, List.of(table.snapshot()));
        last = table.snapshot();
      }
      new Step(kinds.get(random.nextInt(kinds.size())), random.nextInt()).applyTo(table);
    }
  }

  private void follow(String... options) throws IOException {
    var settings = Engine.settings(table, options).with("follow", "true").with("poll", "5ms");
    follower = changelogs.open(settings, position);
  }

  private List<String> next() throws IOException {
    return Line.texts(nextLines());
  }

  /** All changes up to the end of the table's current snapshot, or to a failure. */
  private List<Line> nextLines() throws IOException {
    List<Batch> batches = new ArrayList<>();
    Batch batch;
    do {
      batch = (Batch) follower.read(Engine.PATIENCE);
      batches.add(batch);
    } while (!batch.endsCommit() || !batch.commit().id().equals(Long.toString(table.snapshot())));
    position = batch.end();
    return Line.of(batches);
  }
}
