package dev.thaw.itest.changelog;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.firehose.Op;
import dev.thaw.itest.tables.TestTable;
import dev.thaw.itest.tables.Values;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.iceberg.util.SnapshotUtil;

/**
 * The definition of a changelog, applied to the rows that the test table knows it holds.
 *
 * @param columns none for all
 * @param key none for no update pairs
 */
record View(TestTable table, Predicate<Map<?, ?>> where, List<String> columns, List<String> key) {
  static View whole(TestTable table) {
    List<String> key = List.copyOf(table.iceberg().schema().identifierFieldNames());
    return new View(table, _ -> true, List.of(), key);
  }

  /** Checks the whole changelog of a table on each engine. */
  static void checkEverywhere(TestTable table) throws IOException {
    List<Line> plain = Engine.PLAIN.lines(table);
    assertThat(plain).isNotEmpty();
    whole(table).check(plain, null, history(table));
    assertThat(Engine.FAST.lines(table)).as("columnar").containsExactlyElementsOf(plain);
    assertThat(Engine.CRAMPED.lines(table)).as("cramped").containsExactlyElementsOf(plain);
  }

  /** The current snapshot and its kept ancestors, oldest first. */
  static List<Long> history(TestTable table) {
    return SnapshotUtil.currentAncestorIds(table.iceberg()).reversed();
  }

  /** The lines must lead from one snapshot, or from nothing, through each of the others. */
  void check(List<Line> lines, Long from, List<Long> commits) {
    assertThat(lines)
        .allMatch(line -> commits.contains(line.snapshot()), "is of a commit in range");
    assertThat(lines.stream().map(line -> commits.indexOf(line.snapshot()))).isSorted();
    Long before = from;
    for (Long commit : commits) {
      List<Line> own = lines.stream().filter(line -> line.snapshot() == commit).toList();
      checkRows(own, before, commit, "commit " + commits.indexOf(commit) + " of " + commits.size());
      checkOrder(own);
      before = commit;
    }
  }

  private void checkRows(List<Line> lines, Long before, Long after, String name) {
    Map<Map<?, ?>, Integer> gained = new HashMap<>();
    rows(before).forEach(row -> gained.merge(row, -1, Integer::sum));
    rows(after).forEach(row -> gained.merge(row, 1, Integer::sum));
    List<String> wrong = new ArrayList<>();
    for (Line line : lines) {
      int sign = line.op().adds() ? 1 : -1;
      if (gained.getOrDefault(line.row(), 0) * sign > 0) {
        gained.merge(line.row(), -sign, Integer::sum);
      } else {
        wrong.add("unexpected " + line);
      }
    }
    gained.values().removeIf(count -> count == 0);
    gained.forEach((row, count) -> wrong.add("missing %+d of %s".formatted(count, row)));
    assertThat(wrong.stream().limit(6)).as("%d wrong in %s", wrong.size(), name).isEmpty();
  }

  private void checkOrder(List<Line> lines) {
    assertThat(lines.stream().map(Line::offset))
        .containsExactlyElementsOf(LongStream.range(0, lines.size()).boxed().toList());
    if (key.isEmpty()) {
      List<Op> ops = lines.stream().map(Line::op).toList();
      assertThat(ops).doesNotContain(Op.UPDATE_BEFORE, Op.UPDATE_AFTER);
      assertThat(ops).isSortedAccordingTo(Comparator.comparing(Op::adds));
      return;
    }
    for (List<Line> ofKey : lines.stream().collect(groupingBy(this::keyOf)).values()) {
      List<Op> ops = ofKey.stream().map(Line::op).toList();
      if (ops.size() == 2 && ops.getFirst().adds() != ops.getLast().adds()) {
        assertThat(ops).as("%s", ofKey).containsExactly(Op.UPDATE_BEFORE, Op.UPDATE_AFTER);
        assertThat(ofKey.getLast().offset()).isEqualTo(ofKey.getFirst().offset() + 1);
      } else {
        assertThat(ops).as("%s", ofKey).doesNotContain(Op.UPDATE_BEFORE, Op.UPDATE_AFTER);
        assertThat(ops).as("%s", ofKey).isSortedAccordingTo(Comparator.comparing(Op::adds));
      }
    }
  }

  private List<?> keyOf(Line line) {
    return key.stream().map(line.row()::get).toList();
  }

  private List<Map<String, Object>> rows(Long snapshot) {
    var rows = table.rowsAt(snapshot).stream().map(Values::toMap).filter(where).toList();
    if (!columns.isEmpty()) {
      rows.forEach(row -> row.keySet().retainAll(columns));
    }
    return rows;
  }
}
