package dev.thaw.changelog.iceberg.read;

import dev.thaw.changelog.iceberg.plan.Live;
import dev.thaw.deletes.TableFiles;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.util.ContentFileUtil;
import org.roaringbitmap.RoaringBitmap;

/**
 * Follows a data file through a window: what each delete file hits gives what each step changes.
 */
final class Timeline {
  private record Hit(Live<DeleteFile> delete, RoaringBitmap positions) {}

  private final Live<DataFile> data;
  private final List<Hit> hits = new ArrayList<>();
  private final Map<Integer, List<Hit>> changedBy = new TreeMap<>();
  private boolean hasVectors;

  Timeline(Live<DataFile> data) {
    this.data = data;
    changedBy.put(data.addedBy(), new ArrayList<>());
    changedBy.put(data.removedBy(), new ArrayList<>());
  }

  void add(Live<DeleteFile> delete, RoaringBitmap positions) {
    Hit hit = new Hit(delete, positions);
    hits.add(hit);
    hasVectors |= ContentFileUtil.isDV(delete.file());
    changedBy.computeIfAbsent(delete.addedBy(), _ -> new ArrayList<>()).add(hit);
    changedBy.computeIfAbsent(delete.removedBy(), _ -> new ArrayList<>()).add(hit);
  }

  List<Slice> slices(BitSet silent) {
    List<Slice> slices = new ArrayList<>();
    RoaringBitmap all = TableFiles.allRows(data.file());
    RoaringBitmap visible = visibleIn(0, all);
    for (Map.Entry<Integer, List<Hit>> change : changedBy.entrySet()) {
      int step = change.getKey();
      if (step < 0 || step == Live.NEVER || !(data.isIn(step) || data.isIn(step + 1))) {
        continue;
      }
      RoaringBitmap removed = new RoaringBitmap();
      RoaringBitmap added = new RoaringBitmap();
      if (onlyAddsDeletes(step, change.getValue())) {
        change.getValue().forEach(hit -> removed.or(hit.positions()));
        removed.and(visible);
        visible.andNot(removed);
      } else {
        RoaringBitmap after = visibleIn(step + 1, all);
        removed.or(RoaringBitmap.andNot(visible, after));
        added.or(RoaringBitmap.andNot(after, visible));
        visible = after;
      }
      if (!silent.get(step)) {
        slices.add(new Slice(step, false, data, removed));
        slices.add(new Slice(step, true, data, added));
      }
    }
    slices.removeIf(slice -> slice.positions().isEmpty());
    return slices;
  }

  /** The usual step, which costs by its own deletes and not by all that have piled up. */
  private boolean onlyAddsDeletes(int step, List<Hit> changed) {
    return data.isIn(step)
        && data.isIn(step + 1)
        && changed.stream()
            .allMatch(hit -> hit.delete().addedBy() == step && !(hasVectors && isPositional(hit)));
  }

  private RoaringBitmap visibleIn(int state, RoaringBitmap all) {
    if (!data.isIn(state)) {
      return new RoaringBitmap();
    }
    List<Hit> live = hits.stream().filter(hit -> hit.delete().isIn(state)).toList();
    boolean hasVector = live.stream().anyMatch(Timeline::isVector);
    RoaringBitmap deleted = new RoaringBitmap();
    for (Hit hit : live) {
      if (!hasVector || isVector(hit) || !isPositional(hit)) {
        deleted.or(hit.positions());
      }
    }
    return RoaringBitmap.andNot(all, deleted);
  }

  private static boolean isVector(Hit hit) {
    return ContentFileUtil.isDV(hit.delete().file());
  }

  private static boolean isPositional(Hit hit) {
    return hit.delete().file().content() == FileContent.POSITION_DELETES;
  }
}
