package dev.thaw.runtime.flink.engine;

import static java.util.Objects.requireNonNull;

import dev.thaw.changelog.iceberg.Rewrites;
import dev.thaw.changelog.iceberg.plan.FileTask;
import dev.thaw.changelog.iceberg.plan.Live;
import dev.thaw.changelog.iceberg.plan.Window;
import dev.thaw.changelog.iceberg.read.Slice;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.roaringbitmap.RoaringBitmap;

/**
 * Some of a window's tasks, for one reader.
 *
 * @param starts for each task of a direct window, where to go on; none in other windows
 * @param shape see {@link ScannedTable#shape}
 */
record Split(Window window, List<Start> starts, String shape) implements Serializable {
  /** The next position of a file that is read to the end. */
  static final int END = Integer.MAX_VALUE;

  private static final int PER_READER = 4;
  private static final long MOST_BYTES = 128 << 20;
  private static final int MOST_FILES = 256;

  /** A file, by a name that is the same each time that its window is planned. */
  record Start(String file, int next) implements Serializable {}

  /** One split or more, of about equal sizes. */
  static List<Split> cut(
      Window window, boolean direct, Map<String, Integer> positions, int readers, String shape) {
    Map<Live<DataFile>, Start> starts = direct ? starts(window, positions) : Map.of();
    List<List<FileTask>> units = chains(window);
    units.removeIf(
        unit -> direct && requireNonNull(starts.get(unit.getFirst().data())).next() == END);
    long target =
        Math.min(
            MOST_BYTES,
            units.stream().mapToLong(Split::bytes).sum() / ((long) PER_READER * readers));

    List<List<FileTask>> parts = new ArrayList<>(List.of(new ArrayList<>()));
    long filled = 0;
    for (List<FileTask> unit : units) {
      if (filled > 0 && (filled + bytes(unit) > target || parts.getLast().size() >= MOST_FILES)) {
        parts.add(new ArrayList<>());
        filled = 0;
      }
      parts.getLast().addAll(unit);
      filled += bytes(unit);
    }
    // The longest go first, so that the readers finish together.
    parts.sort(Comparator.comparingLong(Split::bytes).reversed());
    return parts.stream()
        .map(tasks ->
            new Split(
                new Window(window.steps(), window.silent(), tasks, List.of()),
                direct
                    ? tasks.stream().map(task -> requireNonNull(starts.get(task.data()))).toList()
                    : List.of(),
                shape))
        .toList();
  }

  /** A table may list one file twice, so the name counts the listings. */
  private static Map<Live<DataFile>, Start> starts(Window window, Map<String, Integer> positions) {
    Map<Live<DataFile>, Start> starts = new HashMap<>();
    Map<String, Integer> listings = new HashMap<>();
    for (FileTask task : window.tasks()) {
      String location = task.data().id().location();
      String name = listings.merge(location, 1, Integer::sum) + ":" + location;
      starts.put(task.data(), new Start(name, positions.getOrDefault(name, 0)));
    }
    return starts;
  }

  /**
   * A file stays with its rewritten copies, so that their common rows cancel before the shuffle.
   */
  private static List<List<FileTask>> chains(Window window) {
    Map<Live<DataFile>, List<FileTask>> chains = new LinkedHashMap<>();
    Map<Integer, List<Slice>> bySteps = new TreeMap<>();
    for (FileTask task : window.tasks()) {
      Live<DataFile> data = task.data();
      chains.put(data, new ArrayList<>(List.of(task)));
      for (int step : List.of(data.addedBy(), data.removedBy())) {
        if (step >= 0 && step != Live.NEVER && !window.silent().get(step)) {
          bySteps
              .computeIfAbsent(step, _ -> new ArrayList<>())
              .add(new Slice(step, step == data.addedBy(), data, new RoaringBitmap()));
        }
      }
    }
    for (List<Slice> files : bySteps.values()) {
      for (Rewrites.Pair pair : Rewrites.among(files)) {
        List<FileTask> chain = requireNonNull(chains.get(files.get(pair.removed()).data()));
        chain.addAll(requireNonNull(chains.put(files.get(pair.added()).data(), chain)));
      }
    }
    List<List<FileTask>> distinct = new ArrayList<>();
    chains.forEach((data, chain) -> {
      if (chain.getFirst().data().equals(data)) {
        distinct.add(chain);
      }
    });
    return distinct;
  }

  private static long bytes(List<FileTask> tasks) {
    return tasks.stream()
        .mapToLong(task -> Math.max(1, task.data().file().fileSizeInBytes()))
        .sum();
  }
}
