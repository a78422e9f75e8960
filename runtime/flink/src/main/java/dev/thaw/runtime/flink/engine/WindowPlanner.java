package dev.thaw.runtime.flink.engine;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.iceberg.Range;
import dev.thaw.changelog.iceberg.View;
import dev.thaw.changelog.iceberg.plan.History;
import dev.thaw.changelog.iceberg.plan.Step;
import dev.thaw.changelog.iceberg.plan.Window;
import dev.thaw.runtime.flink.bridge.Planning;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.apache.iceberg.DataOperations;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.expressions.Binder;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.jspecify.annotations.Nullable;

/** Runs the plan step on windows of commits. */
record WindowPlanner(ScannedTable scanned) implements Planning {
  /** An append of so many rows is worth a window of its own, in which nothing is sorted. */
  private static final long LARGE_APPEND = 1 << 16;

  /** A failure costs the windows under way, so they stay about this small for each reader. */
  private static final long BYTES_PER_READER = 1L << 30;

  private static final int GONE_PER_EVENT = 4096;

  @Override
  public List<Long> begin() {
    Range range = scanned.range();
    Snapshot end = range.end();
    List<Step> steps = range.firstSteps(end);
    List<Long> path = new ArrayList<>(List.of(id(steps.isEmpty() ? end : steps.getFirst().from())));
    steps.forEach(step -> path.add(id(step.to())));
    return path;
  }

  @Override
  public List<Long> after(long last) throws InterruptedException {
    var _ = scanned.table().refresh();
    Range range = scanned.range();
    Snapshot head = range.end();
    return id(head) == last
        ? List.of()
        : range.steps(snapshot(range, last), head).stream().map(step -> id(step.to())).toList();
  }

  @Override
  public int window(List<Long> path, int readers) {
    List<Step> steps = scanned.differ().window(steps(path));
    long bytes = 0;
    for (int i = 0; i < steps.size(); i++) {
      bytes += summary(steps.get(i), SnapshotSummary.ADDED_FILE_SIZE_PROP);
      if (isLoad(steps.get(i)) || bytes > BYTES_PER_READER * readers) {
        return Math.max(1, i);
      }
    }
    return steps.size();
  }

  @Override
  public Plan plan(List<Long> path, int readers, Map<String, Integer> positions)
      throws InterruptedException {
    List<Step> steps = steps(path);
    steps.forEach(this::requireSameTypes);
    Window window = scanned.differ().plan(steps);
    boolean direct =
        !positions.isEmpty()
            || (steps.size() == 1
                && window.tasks().stream().allMatch(task -> task.data().addedBy() == 0));
    List<Supplier<byte[]>> splits =
        Split.cut(window, direct, positions, readers, scanned.shape()).stream()
            .<Supplier<byte[]>>map(split -> () -> Wire.write(split))
            .toList();
    List<byte[]> gone =
        window.gone().stream()
            .gather(Gatherers.windowFixed(GONE_PER_EVENT))
            .map(Wire::write)
            .toList();
    return new Plan(steps.size(), direct, splits, gone);
  }

  /** Flink's types are fixed while a job runs, and a wider value would not fit. */
  private void requireSameTypes(Step step) {
    View view = scanned.view();
    Schema then = scanned.range().schemaAt(step.to());
    Set<Integer> read = new HashSet<>(TypeUtil.getProjectedIds(view.columns()));
    read.addAll(
        Binder.boundReferences(
            view.schema().asStruct(), List.of(view.filter().forStatistics()), true));
    for (int id : read) {
      Type planned = view.schema().findType(id);
      if (then.findType(id) instanceof Type.PrimitiveType now
          && !now.equals(planned)
          && TypeUtil.isPromotionAllowed(planned, now)) {
        throw new ThawException(
            "Cannot read snapshot %d of %s: the column %s has changed from %s to %s. Declare it as %s, and submit the job again."
                .formatted(
                    id(step.to()),
                    scanned.table().name(),
                    then.findColumnName(id),
                    planned,
                    now,
                    FlinkTypes.of(now, "")));
      }
    }
  }

  private static boolean isLoad(Step step) {
    return step.from() == null
        || (step.to() != null
            && DataOperations.APPEND.equals(step.to().operation())
            && summary(step, SnapshotSummary.ADDED_RECORDS_PROP) >= LARGE_APPEND);
  }

  private static long summary(Step step, String property) {
    Map<String, String> summary = step.to() == null ? null : step.to().summary();
    return summary == null ? 0 : History.count(summary.get(property));
  }

  private List<Step> steps(List<Long> path) {
    Range range = scanned.range();
    return IntStream.range(1, path.size())
        .mapToObj(i -> new Step(snapshot(range, path.get(i - 1)), snapshot(range, path.get(i))))
        .toList();
  }

  private static @Nullable Snapshot snapshot(Range range, long id) {
    return range.kept(id == EMPTY ? null : id);
  }

  private static long id(@Nullable Snapshot snapshot) {
    return snapshot == null ? EMPTY : snapshot.snapshotId();
  }

  @Override
  public void close() {
    scanned.close();
  }
}
