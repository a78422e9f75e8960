package dev.thaw.sink.jdbc;

import static dev.thaw.pipeline.testing.People.commit;
import static dev.thaw.pipeline.testing.People.delete;
import static dev.thaw.pipeline.testing.People.insert;
import static dev.thaw.pipeline.testing.People.load;
import static dev.thaw.pipeline.testing.People.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.testing.People;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** How every database keeps rows. */
abstract class RowCases extends SchemaCases {
  @Test
  void everyValueSurvivesALoadAndAnUpdate() throws Exception {
    Row[] rows = Awkward.rows(Op.INSERT).toArray(Row[]::new);
    store("1", load(0, true, rows));
    assertMirrors(rows);
    for (Row row : rows) {
      apply(row.withOp(Op.UPDATE_BEFORE), row.withOp(Op.UPDATE_AFTER));
    }
    assertMirrors(rows);
  }

  @Test
  void everyValueIsFoundAgainWithNoKey() throws Exception {
    settings.put("key", "none");
    Row[] rows = Awkward.rows(Op.INSERT).toArray(Row[]::new);
    store("1", commit(rows), commit(rows));
    apply(Awkward.rows(Op.DELETE).toArray(Row[]::new));
    assertMirrors(rows);
  }

  @Test
  void deleteWithNoKeyTellsZerosApartAndIgnoresTheOrderOfMaps() throws Exception {
    RowSchema schema =
        keyless(
            field(2, "d", Simple.DOUBLE), field(3, "m", new Type.MapOf(Simple.INT, Simple.INT)));
    LinkedHashMap<Integer, Integer> map = new LinkedHashMap<>(Map.of(1, 1, 2, 2));
    Row zero = plus(schema, 1L, 0d, map);
    apply(zero, plus(schema, 1L, -0d, map), zero);
    Row gone = minus(schema, 1L, -0d, map.reversed());
    apply(gone, gone);
    assertMirrors(zero, zero);
  }

  @Test
  void deleteMatchesOnSourceColumnsAlone() throws Exception {
    RowSchema schema = keyless(Field.of("found", Simple.STRING));
    try (Sink sink = open()) {
      sink.write(commit(plus(schema, 1L, "a"), plus(schema, 2L, "b")), Set.of("found"));
      sink.write(commit(minus(schema, 1L, null)), Set.of("found"));
      sink.commit("1");
    }
    assertThat(select("SELECT * FROM people")).containsExactly("2|b");
  }

  @Test
  void randomChangesLeaveWhatAListWould() throws Exception {
    for (String key : List.of("id", "none")) {
      sql("DROP TABLE IF EXISTS people");
      settings.put("key", key);
      Random random = new Random(7);
      List<Row> live = new ArrayList<>();
      try (Sink sink = open()) {
        for (int round = 0; round < 40; round++) {
          List<Row> changes = new ArrayList<>();
          while (changes.size() < 20) {
            Row row = insert(random.nextInt(12), "n" + random.nextInt(2));
            boolean taken =
                key.equals("id") && live.stream().anyMatch(r -> r.get(0).equals(row.get(0)));
            if (!live.isEmpty() && (taken || random.nextInt(5) < 2)) {
              changes.add(live.remove(random.nextInt(live.size())).withOp(Op.DELETE));
            } else {
              live.add(row);
              changes.add(row);
            }
          }
          store(sink, "c", commit(changes.toArray(Row[]::new)));
          assertThat(select("SELECT * FROM people"))
              .containsExactlyInAnyOrderElementsOf(
                  live.stream().map(row -> row.get(0) + "|" + row.get(1)).toList());
        }
      }
    }
  }

  @Test
  void secondRowForAKeyStopsAndNamesIt() throws Exception {
    assertRepeats(7, load(0, false, insert(7, "Ada")), load(1, true, insert(7, "Bo")));
    assertRepeats(8, commit(insert(8, "Ada"), insert(8, "Bo")));
    apply(insert(1, "Ada"), insert(2, "Bo"));
    assertRepeats(2, commit(insert(3, "Cy"), insert(2, "Di")));
    assertRepeats(1, commit(delete(1, "Ada"), insert(1, "Al"), insert(1, "Di")));
    assertRepeats(2, commit(row(Op.UPDATE_BEFORE, 1, "Ada"), row(Op.UPDATE_AFTER, 2, "Ada")));
    assertThat(names()).containsExactlyInAnyOrder("Ada", "Bo");
  }

  private void assertRepeats(int id, Batch... batches) {
    assertThatThrownBy(() -> store("repeat", batches))
        .isInstanceOf(ThawException.class)
        .hasMessageContaining("a second row has the key id = " + id + ".");
  }

  @Test
  void updateOfAnAbsentRowInsertsItAndOneWithNoOldRowOverwrites() throws Exception {
    apply(row(Op.UPDATE_BEFORE, 1, "Ada"), row(Op.UPDATE_AFTER, 1, "Al"), insert(2, "Bo"));
    apply(row(Op.UPDATE_AFTER, 2, "Di"));
    assertThat(names()).containsExactlyInAnyOrder("Al", "Di");
  }

  @Test
  void nullKeyIsRejected() {
    assertThatThrownBy(() -> apply(insert(1, "Ada"), plus(People.SCHEMA, null, "Bo")))
        .isInstanceOfSatisfying(RejectedException.class, e -> assertThat(e.index()).hasValue(1))
        .hasMessage("The key column id is null.");
  }

  @Test
  void recordThatLacksItsKeyIsRejectedEvenAlone() throws Exception {
    settings.put("key", "id");
    assertLacksKey();
    settings.remove("key");
    sql("CREATE TABLE people (id text PRIMARY KEY, name text)");
    assertLacksKey();
    assertThat(select("SELECT id FROM people")).isEmpty();
  }

  private void assertLacksKey() throws Exception {
    Batch batch = record("name", "Ada");
    try (Sink sink = open()) {
      assertThatThrownBy(() -> sink.write(batch, Set.of()))
          .isInstanceOfSatisfying(RejectedException.class, e -> assertThat(e.index()).hasValue(0))
          .hasMessage("The key column id is null.");
      store(sink, "1", batch.skip(1));
    }
  }

  @Test
  void mistypedKeyGetsASuggestion() {
    settings.put("key", "nam");
    assertThatThrownBy(() -> apply(insert(1, "Ada"))).hasMessageContaining("Did you mean name?");
  }

  @Test
  void constraintRejectsItsBatchAloneEvenInAFirstLoad() throws Exception {
    sql("CREATE TABLE people (id bigint PRIMARY KEY, name text CHECK (name <> 'Bad'))");
    try (Sink sink = open()) {
      sink.write(load(0, false, insert(1, "Ada")), Set.of());
      assertThatThrownBy(
              () -> sink.write(load(1, true, insert(2, "Bo"), insert(3, "Bad")), Set.of()))
          .isInstanceOf(RejectedException.class)
          .hasMessageFindingMatch("(?i)check constraint");
      store(sink, "1", load(1, true, insert(4, "Di")));
    }
    assertThat(names()).containsExactlyInAnyOrder("Ada", "Di");
  }

  @Test
  void uniqueIndexRejectsItsBatchAloneEvenInAFirstLoad() throws Exception {
    sql(
        "CREATE TABLE people (id bigint PRIMARY KEY, name text)",
        "create unique index if not exists \"on name\" on people(lower(name)) where id > 0");
    try (Sink sink = open()) {
      store(sink, "1", load(0, false, insert(1, "Ada"), insert(0, "ada")));
      assertThatThrownBy(() -> sink.write(load(2, true, insert(2, "ADA")), Set.of()))
          .isInstanceOf(RejectedException.class)
          .hasMessageFindingMatch("(?i)unique constraint");
      store(sink, "2", load(2, true, insert(3, "Cy")));
    }
    assertThat(names()).containsExactlyInAnyOrder("Ada", "ada", "Cy");
  }

  @Test
  void usersOwnColumnsAndViewsOutliveUpdatesAndReloads() throws Exception {
    sql(
        "CREATE TABLE people (id bigint PRIMARY KEY, name text, note text DEFAULT 'none')",
        "CREATE VIEW everyone AS SELECT * FROM people");
    store("1", load(0, true, insert(1, "Ada"), insert(2, "Bo")));
    sql("UPDATE people SET note = 'mine'");
    apply(delete(1, "Ada"), insert(1, "Al"));
    reloadWith(load(0, true, insert(1, "Ali"), insert(3, "Cy")));
    assertThat(select("SELECT * FROM everyone ORDER BY id"))
        .containsExactly("1|Ali|mine", "3|Cy|none");
  }

  @Test
  void rowsOfSomebodyElseAreReplacedOnlyByAReload() throws Exception {
    sql("CREATE TABLE people (id bigint, name text)", "INSERT INTO people VALUES (9, 'Theirs')");
    assertThatThrownBy(() -> store("1", load(0, true, insert(1, "Ada"))))
        .hasMessageContaining("--reload");
    assertThat(names()).containsExactly("Theirs");
    reloadWith(load(0, true, insert(1, "Ada")));
    assertThat(names()).containsExactly("Ada");
    assertRepeats(1, commit(insert(1, "Al")));
  }

  @Test
  void rowsOfSomebodyElseAreNeitherAddedToNorClaimed() throws Exception {
    sql("CREATE TABLE people (id bigint, name text)", "INSERT INTO people VALUES (9, 'Theirs')");
    assertThatThrownBy(() -> store("1", record("name", "Ada"))).hasMessageContaining("--reload");
    assertThatThrownBy(() -> apply(insert(1, "Ada"))).hasMessageContaining("--reload");
    assertThatThrownBy(() -> store("1")).hasMessageContaining("--reload");
    assertThat(names()).containsExactly("Theirs");
  }

  /** A batch of a file or a topic, with one record that has one field. */
  static Batch record(String name, Object value) {
    Batch batch = commit(plus(RowSchema.of(List.of(name), Simple.ANY), value));
    return new Batch(batch.schema(), batch.entries(), batch.origins(), batch.end(), true, null, 0);
  }

  @Test
  void tableOfAnotherPipelineIsRefusedAndItsOwnerGoesOn() throws Exception {
    try (Sink owner = open()) {
      store(owner, "1", commit(insert(1, "Ada")));
      pipeline = "other";
      assertThatThrownBy(this::open).hasMessageContaining("belongs to the pipeline test");
      store(owner, "2", commit(insert(2, "Bo")));
    }
  }

  @Test
  void checkpointGoesWithADroppedTable() throws Exception {
    apply(insert(1, "Ada"));
    sql("DROP TABLE people");
    assertThat(checkpoint()).isEmpty();
  }

  @Test
  void mirrorShowsWhatSomebodyHasChanged() throws Exception {
    apply(insert(1, "Ada"));
    sql("UPDATE people SET name = 'Eve'");
    assertMirrors(insert(1, "Eve"));
    assertThatThrownBy(() -> assertMirrors(insert(1, "Ada"))).isInstanceOf(AssertionError.class);
  }

  @Test
  void mirrorRefusesAnUnfinishedLoad() throws Exception {
    store("1", load(0, false, insert(1, "Ada")));
    assertThatThrownBy(() -> sinks.mirror(context()))
        .hasMessageContaining("first load is not complete");
  }
}
