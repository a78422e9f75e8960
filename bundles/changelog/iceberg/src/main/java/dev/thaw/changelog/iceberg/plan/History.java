package dev.thaw.changelog.iceberg.plan;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.jspecify.annotations.Nullable;

/** The way from one snapshot to another. */
public final class History {
  private static final int MOST_STEPS = 2048;
  private static final int POSITION_BYTES = 2;
  private static final int KEY_BYTES = 48;

  private History() {}

  /**
   * A step for each commit after {@code from} up to {@code to}. If {@code from} is no ancestor, the
   * first step goes back to the newest that they share or, if none is kept, to the oldest of {@code
   * to}.
   */
  public static List<Step> steps(
      TableMetadata table, @Nullable Snapshot from, @Nullable Snapshot to) {
    if (to == null) {
      return from == null ? List.of() : List.of(new Step(from, null));
    }
    List<Snapshot> way = ancestors(table, to, from == null ? Set.of() : Set.of(from.snapshotId()));
    if (from != null && way.getLast().snapshotId() != from.snapshotId()) {
      Set<Long> behind = new HashSet<>();
      ancestors(table, from, Set.of()).forEach(snapshot -> behind.add(snapshot.snapshotId()));
      way = ancestors(table, to, behind);
    }
    List<Step> steps = new ArrayList<>();
    Snapshot at = from;
    for (Snapshot next : way.reversed()) {
      if (at == null || at.snapshotId() != next.snapshotId()) {
        steps.add(new Step(at, next));
      }
      at = next;
    }
    return steps;
  }

  /** A snapshot and its ancestors that are kept, newest first, as far as one of {@code stops}. */
  public static List<Snapshot> ancestors(TableMetadata table, Snapshot newest, Set<Long> stops) {
    List<Snapshot> ancestors = new ArrayList<>();
    for (Snapshot at = newest; at != null && ancestors.size() <= table.snapshots().size(); ) {
      ancestors.add(at);
      boolean last = at.parentId() == null || stops.contains(at.snapshotId());
      at = last ? null : table.snapshot(at.parentId());
    }
    return ancestors;
  }

  /**
   * The first steps, as many as can be planned together while the deletes that their summaries tell
   * of fit in {@code bytes}.
   */
  public static List<Step> window(List<Step> steps, long bytes) {
    int size = 1;
    long used = deleteBytes(steps.getFirst());
    while (size < Math.min(steps.size(), MOST_STEPS)
        && (used += deleteBytes(steps.get(size))) <= bytes) {
      size++;
    }
    return steps.subList(0, size);
  }

  private static long deleteBytes(Step step) {
    Map<String, String> summary = step.to() == null ? null : step.to().summary();
    return summary == null
        ? 0
        : POSITION_BYTES * count(summary.get("added-position-deletes"))
            + KEY_BYTES * count(summary.get("added-equality-deletes"));
  }

  /** A number in a summary; 0 if it is absent or no number. */
  public static long count(@Nullable String text) {
    return text != null && text.matches("\\d{1,12}") ? Long.parseLong(text) : 0;
  }
}
