package dev.thaw.pipeline.testing;

import static dev.thaw.pipeline.testing.People.commit;
import static dev.thaw.pipeline.testing.People.delete;
import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.load;
import static dev.thaw.pipeline.testing.People.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Op;
import dev.thaw.pipeline.FencedException;
import dev.thaw.pipeline.Mirror;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** What the engine relies on in every sink. A sink's own test extends this. */
@Timeout(120)
public abstract class SinkContract {
  protected abstract SinkFactory factory();

  /** One destination throughout a test, and an unused one for the next test. */
  protected abstract SinkContext context();

  /**
   * The {@code name} of each row of {@link People} that a reader of the destination has, in any
   * order. For a log, that is what was added less what was removed, so a repeat shows.
   */
  protected abstract List<String> names() throws Exception;

  /** Whether the destination is a table, which hides a first load until it is complete. */
  protected boolean holdsTable() {
    return false;
  }

  /** Whether a reload takes the old rows away, as it cannot from a topic. */
  protected boolean reloadReplaces() {
    return true;
  }

  /** A {@code name} that the destination will never take, if there is one. */
  protected Optional<String> rejectedName() {
    return Optional.empty();
  }

  @Test
  public void newDestinationHasNoCheckpoint() throws Exception {
    assertThat(checkpoint()).isEmpty();
    assertThat(checkpoint()).isEmpty();
  }

  @Test
  public void commitStoresRowsWithTheirCheckpoint() throws Exception {
    String text = "{\"at\":\"it's\\n é ☃\"}\nsecond line";
    store(text, commit(insert(1, "Ada")), commit(insert(2, "Bo")));
    assertStored(text, "Ada", "Bo");
  }

  @Test
  public void changesApplyInOrderOverManyTransactions() throws Exception {
    try (Sink sink = open()) {
      store(sink, "1", commit(insert(1, "Ada"), insert(2, "Bo"), insert(3, "Cy")));
      store(sink, "2", commit(row(Op.UPDATE_BEFORE, 1, "Ada"), row(Op.UPDATE_AFTER, 1, "Al")));
      store(
          sink,
          "3",
          commit(delete(2, "Bo")),
          commit(insert(2, "Di"), insert(4, "Ed")),
          commit(delete(4, "Ed")));
    }
    assertStored("3", "Al", "Cy", "Di");
  }

  @Test
  public void commitWithoutRowsMovesTheCheckpoint() throws Exception {
    store("1");
    assertThat(checkpoint()).contains("1");
    store("2", commit());
    assertStored("2");
  }

  @Test
  public void closeRollsBack() throws Exception {
    store("1", commit(insert(1, "Ada")));
    Sink sink = open();
    sink.write(commit(delete(1, "Ada"), insert(2, "Bo")), Set.of());
    sink.close();
    sink.close();
    assertStored("1", "Ada");
  }

  @Test
  public void firstTransactionCanBeDoneAgain() throws Exception {
    try (Sink sink = open()) {
      sink.write(commit(insert(1, "Ada")), Set.of());
    }
    assertThat(checkpoint()).isEmpty();
    store("1", commit(insert(1, "Ada")));
    assertStored("1", "Ada");
  }

  @Test
  public void removingAnAbsentRowIsNoError() throws Exception {
    store("1", commit(insert(1, "Ada")), commit(delete(2, "Bo")));
    assertStored("1", "Ada");
  }

  @Test
  public void firstLoadResumesAtItsLastChunk() throws Exception {
    try (Sink sink = open()) {
      store(sink, "1", load(0, false, insert(1, "Ada")));
      sink.write(load(1, false, insert(2, "Bo")), Set.of());
    }
    assertStored("1", holdsTable() ? new String[0] : new String[] {"Ada"});
    store("2", load(1, true, insert(2, "Bo")), commit(delete(1, "Ada"), insert(3, "Cy")));
    assertStored("2", "Bo", "Cy");
  }

  @Test
  public void instanceWhoseCheckpointDoesNotFitStopsNoOther() throws Exception {
    SinkContext usual = context();
    SinkContext unfit =
        new SinkContext(
            usual.pipeline(),
            usual.settings(),
            usual.state(),
            text -> {
              throw new ThawException("It does not fit: " + text);
            });
    try (Sink healthy = open()) {
      store(healthy, "1", commit(insert(1, "Ada")));
      store(healthy, "2"); // Kafka may show a commit only when the next one begins.
      assertThatThrownBy(() -> factory().open(unfit).close()).isInstanceOf(ThawException.class);
      store(healthy, "3", commit(insert(2, "Bo")));
    }
    assertThat(checkpoint()).contains("3");
  }

  @Test
  public void reloadReplacesTheRowsWhenItsLoadIsComplete() throws Exception {
    assumeTrue(reloadReplaces(), "this sink cannot take rows back");
    store("1", load(0, true, insert(1, "Ada"), insert(2, "Bo")));
    reload("2", load(0, false, insert(2, "Di")));
    assertStored("2", holdsTable() ? new String[] {"Ada", "Bo"} : new String[] {"Di"});
    store("3", load(1, true, insert(3, "Cy")));
    assertStored("3", "Di", "Cy");
  }

  @Test
  public void reloadDiscardsAnUnfinishedLoad() throws Exception {
    assumeTrue(reloadReplaces(), "this sink cannot take rows back");
    store("1", load(0, false, insert(1, "Ada")));
    reload("2", load(0, true, insert(2, "Bo")));
    assertStored("2", "Bo");
  }

  @Test
  public void reloadWithoutFirstLoadStartsFromNothing() throws Exception {
    assumeTrue(reloadReplaces(), "this sink cannot take rows back");
    store("1", commit(insert(1, "Ada"), insert(2, "Bo")));
    reload("2", commit(insert(1, "Al")));
    assertStored("2", "Al");
    reload("3");
    assertStored("3");
  }

  @Test
  public void onlyOneOfTwoInstancesCommits() throws Exception {
    try (Sink older = open()) {
      store(older, "1", commit(insert(1, "Ada")));
      Sink winner = older;
      try {
        winner = open();
        assertThatThrownBy(() -> store(older, "stale", commit(insert(9, "Stale"))))
            .isInstanceOf(FencedException.class);
        older.close();
      } catch (FencedException refused) {
        assertThat(refused).hasMessageContaining(context().pipeline());
      }
      try (Sink sink = winner) {
        store(sink, "2", commit(insert(2, "Bo")));
      }
    }
    assertStored("2", "Ada", "Bo");
  }

  @Test
  public void rejectionNamesItsRowAndSparesTheOthers() throws Exception {
    assumeTrue(rejectedName().isPresent(), "this sink takes every row");
    Batch first = commit(insert(1, "Ada"));
    Batch bad = commit(insert(2, "Bo"), insert(3, rejectedName().orElseThrow()), insert(4, "Di"));
    Batch rest = commit(insert(2, "Bo"), insert(4, "Di"));
    try (Sink sink = open()) {
      RejectedException rejected =
          catchThrowableOfType(RejectedException.class, () -> store(sink, "bad", first, bad));
      assertThat(rejected).isNotNull();
      assertThat(rejected.index().orElse(1)).isEqualTo(1);
      if (rejected.lateCulprit().isPresent()) {
        sink.close();
        store("1", first, rest);
      } else {
        store(sink, "1", rest);
      }
    }
    assertStored("1", "Ada", "Bo", "Di");
  }

  @Test
  public void mirrorReadsTheRowsOfItsCheckpointAndFencesNobody() throws Exception {
    assumeTrue(holdsTable(), "this sink holds no table");
    try (Sink sink = open()) {
      store(sink, "1", commit(insert(1, "Ada")));
      try (Mirror mirror = factory().mirror(context()).orElseThrow()) {
        List<String> rows = new ArrayList<>();
        mirror.read(People.SCHEMA, row -> rows.add(row.values().toString()));
        assertThat(mirror.checkpoint()).contains("1");
        assertThat(rows).containsExactly(mirror.asStored(insert(1, "Ada")).values().toString());
      }
      store(sink, "2", commit(insert(2, "Bo")));
    }
    assertStored("2", "Ada", "Bo");
  }

  protected final Sink open() throws Exception {
    return factory().open(context());
  }

  protected final Optional<String> checkpoint() throws Exception {
    try (Sink sink = open()) {
      return sink.checkpoint();
    }
  }

  /** One transaction, in a sink of its own. */
  protected final void store(String checkpoint, Batch... batches) throws Exception {
    try (Sink sink = open()) {
      store(sink, checkpoint, batches);
    }
  }

  protected static void store(Sink sink, String checkpoint, Batch... batches) throws Exception {
    for (Batch batch : batches) {
      sink.write(batch, Set.of());
    }
    sink.commit(checkpoint);
  }

  private void reload(String checkpoint, Batch... batches) throws Exception {
    try (Sink sink = open()) {
      sink.reload();
      store(sink, checkpoint, batches);
    }
  }

  private void assertStored(String checkpoint, String... names) throws Exception {
    assertThat(checkpoint()).contains(checkpoint);
    assertThat(names()).containsExactlyInAnyOrder(names);
  }
}
