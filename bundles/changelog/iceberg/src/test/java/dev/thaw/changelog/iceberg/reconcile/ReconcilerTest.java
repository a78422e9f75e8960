package dev.thaw.changelog.iceberg.reconcile;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.deletes.MemoryBudget;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;
import dev.thaw.deletes.rows.RowLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReconcilerTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "name", Types.StringType.get()), optional(2, "id", Types.IntegerType.get()));
  private static final RowLayout LAYOUT = new RowLayout(SCHEMA);
  private static final long AMPLE = 1L << 30;

  private record Item(String name, int id) {}

  @TempDir Path folder;

  @Test
  void withoutAKeyDeletesComeFirstAndCopiesCancelOneForOne() throws Exception {
    Item a = new Item("a", 1);
    Item z = new Item("z", 2);
    assertThat(reconcile(List.of(z, z, z), List.of(z, a), List.of(), AMPLE))
        .containsExactly("delete z 2", "delete z 2", "insert a 1");
  }

  @Test
  void keyPairsUpdatesUnlessItRepeats() throws Exception {
    List<Item> removed =
        List.of(new Item("y", 2), new Item("x", 2), new Item("z", 1), new Item("q", 3));
    List<Item> added = List.of(new Item("a", 2), new Item("b", 1), new Item("c", 0));
    assertThat(reconcile(removed, added, List.of(2), AMPLE))
        .containsExactly(
            "insert c 0",
            "update_before z 1",
            "update_after b 1",
            "delete x 2",
            "delete y 2",
            "insert a 2",
            "delete q 3");
  }

  @ParameterizedTest
  @CsvSource({"false, 1073741824", "true, 1073741824", "false, 20000", "true, 200000"})
  void largeRewriteGivesTheMultisetDifferenceInOrder(boolean shuffled, long budget)
      throws Exception {
    Random random = new Random(11);
    List<Item> removed =
        IntStream.range(0, 150_000)
            .mapToObj(i -> new Item("a long prefix in common " + random.nextInt(10), i / 3))
            .toList();
    List<Item> added = new ArrayList<>(removed);
    for (int i = 0; i < 3000; i++) {
      added.set(random.nextInt(added.size()), new Item("changed", random.nextInt()));
    }
    added.subList(60_000, 64_000).clear();
    added.addAll(100_000, removed.subList(0, 9000));
    if (shuffled) {
      Collections.shuffle(added, random);
    }
    List<String> expected = new ArrayList<>(surplus("delete", removed, added));
    expected.addAll(surplus("insert", added, removed));
    assertThat(reconcile(removed, added, List.of(), budget)).isEqualTo(expected);
    assertThat(folder).isEmptyDirectory();
  }

  private static List<String> surplus(String op, List<Item> these, List<Item> those) {
    Map<Item, Integer> copies = new HashMap<>();
    those.forEach(item -> copies.merge(item, 1, Integer::sum));
    return these.stream()
        .filter(item -> copies.merge(item, -1, Integer::sum) < 0)
        .sorted(
            Comparator.comparingInt((Item item) -> item.name().length())
                .thenComparing(Item::name)
                .thenComparingInt(Item::id))
        .map(item -> op + " " + item.name() + " " + item.id())
        .toList();
  }

  /** Feeds both sides as a rewritten file and its copy, whichever is behind. */
  private List<String> reconcile(
      List<Item> removed, List<Item> added, List<Integer> key, long budget)
      throws InterruptedException {
    List<String> changes = new ArrayList<>();
    MemoryBudget memory = new MemoryBudget(budget, folder);
    try (Spills spills = new Spills(memory)) {
      Reconciler reconciler = new Reconciler(new RowKey(LAYOUT, key), spills);
      CarryOver carried = new CarryOver(reconciler);
      for (int old = 0, fresh = 0; old < removed.size() || fresh < added.size(); ) {
        if (old == removed.size()
            || (fresh < added.size()
                && carried.backlog(false) > 0
                && carried.backlog(true) <= carried.backlog(false))) {
          List<Item> next = added.subList(fresh, Math.min(added.size(), fresh + 1500));
          carried.add(true, pack(next));
          fresh += next.size();
        } else {
          List<Item> next = removed.subList(old, Math.min(removed.size(), old + 2000));
          carried.add(false, pack(next));
          old += next.size();
        }
      }
      carried.end(false);
      carried.end(true);
      reconciler.emit((op, data, start, _) -> {
        Object[] values = LAYOUT.values(data, start);
        changes.add(op.label() + " " + values[0] + " " + values[1]);
      });
    }
    assertThat(memory.tryKeep(budget / 2)).as("all memory is given back").isTrue();
    return changes;
  }

  private static PackedRows pack(List<Item> items) {
    RowBuilder rows = new RowBuilder();
    GenericRecord blank = GenericRecord.create(SCHEMA);
    items.forEach(item -> LAYOUT.pack(blank.copy("name", item.name(), "id", item.id()), rows));
    return rows.build();
  }
}
