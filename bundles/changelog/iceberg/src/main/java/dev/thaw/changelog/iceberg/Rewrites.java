package dev.thaw.changelog.iceberg;

import dev.thaw.changelog.iceberg.read.Slice;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Guesses which of a commit's new files is the rewritten copy of which old one: a copy shares most
 * of its column bounds. A wrong guess costs time, never a row.
 */
public final class Rewrites {
  /** A bound that more files than this share says nothing. */
  private static final int MOST_SHARING = 4;

  /** Indexes into the commit's slices. */
  public record Pair(int removed, int added) {}

  private Rewrites() {}

  public static List<Pair> among(List<Slice> slices) {
    List<Integer> removed = new ArrayList<>();
    SequencedSet<Integer> unpaired = new LinkedHashSet<>();
    for (int i = 0; i < slices.size(); i++) {
      if (slices.get(i).isWholeFile()) {
        (slices.get(i).adds() ? unpaired : removed).add(i);
      }
    }
    if (removed.isEmpty()) {
      return List.of();
    }
    Map<List<Object>, List<Integer>> sharing = new HashMap<>();
    for (int added : unpaired) {
      bounds(slices.get(added))
          .forEach(bound -> sharing.computeIfAbsent(bound, _ -> new ArrayList<>()).add(added));
    }
    List<Pair> pairs = new ArrayList<>();
    List<Integer> left = new ArrayList<>();
    for (int old : removed) {
      bounds(slices.get(old)).stream()
          .map(bound -> sharing.getOrDefault(bound, List.of()))
          .filter(files -> files.size() <= MOST_SHARING)
          .flatMap(List::stream)
          .filter(unpaired::contains)
          .collect(Collectors.groupingBy(file -> file, Collectors.counting()))
          .entrySet()
          .stream()
          .max(Map.Entry.comparingByValue())
          .ifPresentOrElse(
              best -> {
                pairs.add(new Pair(old, best.getKey()));
                unpaired.remove(best.getKey());
              },
              () -> left.add(old));
    }
    if (left.size() == unpaired.size()) {
      left.forEach(old -> pairs.add(new Pair(old, unpaired.removeFirst())));
    }
    return pairs;
  }

  private static List<List<Object>> bounds(Slice slice) {
    List<List<Object>> bounds = new ArrayList<>();
    add(bounds, "lower", slice.file().lowerBounds());
    add(bounds, "upper", slice.file().upperBounds());
    return bounds;
  }

  private static void add(
      List<List<Object>> bounds, String end, @Nullable Map<Integer, ByteBuffer> byField) {
    if (byField != null) {
      byField.forEach((field, value) -> bounds.add(List.of(end, field, value)));
    }
  }
}
