package dev.thaw.runtime.flink.engine;

import static java.util.Objects.requireNonNull;

import dev.thaw.changelog.iceberg.Differ;
import dev.thaw.changelog.iceberg.plan.Live;
import dev.thaw.changelog.iceberg.read.Slice;
import dev.thaw.changelog.iceberg.read.SliceReader;
import dev.thaw.changelog.iceberg.work.InOrder;
import dev.thaw.deletes.FileId;
import dev.thaw.runtime.flink.bridge.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Runs the read step on splits. */
final class LaneReader implements Reading {
  /** A catalog's credentials for storage expire, and new ones come with the table. */
  private static final Duration REFRESH = Duration.ofMinutes(5);

  private final ScannedTable scanned;
  private final int lanes;
  private @Nullable String shape;
  private long refreshed = System.nanoTime();

  LaneReader(ScannedTable scanned, int lanes) {
    this.scanned = scanned;
    this.lanes = lanes;
  }

  @Override
  public void read(byte[] bytes, Outlet outlet) throws InterruptedException {
    Split split = Wire.read(bytes, Split.class);
    if (split.window().tasks().isEmpty()) {
      return;
    }
    catchUp(split.shape());
    Router router = new Router(scanned.view().key(), lanes, outlet);
    if (split.starts().isEmpty()) {
      scanned.differ().read(split.window(), router::commit);
    } else {
      stream(split, router);
    }
    router.flush();
  }

  /** Asks the catalog only when it has to, so that many readers do not all ask at each commit. */
  private void catchUp(String wanted) throws InterruptedException {
    boolean changed = !wanted.equals(shape) && !wanted.equals(scanned.shape());
    if (changed || System.nanoTime() - refreshed > REFRESH.toNanos()) {
      var _ = scanned.table().refresh();
      refreshed = System.nanoTime();
    }
    shape = wanted;
  }

  private void stream(Split split, Router router) throws InterruptedException {
    Differ differ = scanned.differ();
    List<List<Slice>> byTask = differ.slices(split.window());
    Map<Live<DataFile>, String> names = new HashMap<>();
    List<Slice> rest = new ArrayList<>();
    for (int i = 0; i < byTask.size(); i++) {
      Split.Start start = split.starts().get(i);
      for (Slice slice : byTask.get(i)) {
        names.put(slice.data(), start.file());
        RoaringBitmap positions = RoaringBitmap.remove(slice.positions(), 0L, start.next());
        if (!positions.isEmpty()) {
          rest.add(new Slice(0, slice.adds(), slice.data(), positions));
        }
      }
    }
    try (InOrder<SliceReader.Part> parts = differ.rows(rest)) {
      for (SliceReader.Part part; (part = parts.next()) != null; ) {
        router.reach(
            requireNonNull(names.get(part.slice().data())), part.rows().lastPosition() + 1);
        router.add(0, part.slice().adds(), part.rows().rows());
      }
    }
    split.starts().forEach(start -> router.reach(start.file(), Split.END));
  }

  @Override
  public void forget(byte[] gone) {
    if (shape != null) {
      List<?> files = Wire.read(gone, List.class);
      scanned.differ().forget(files.stream().map(FileId.class::cast).toList());
    }
  }

  @Override
  public void close() {
    scanned.close();
  }
}
