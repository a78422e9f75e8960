package dev.thaw.changelog.iceberg;

import dev.thaw.changelog.iceberg.read.Receiver;
import dev.thaw.changelog.iceberg.read.SharedRead;
import dev.thaw.changelog.iceberg.read.Slice;
import dev.thaw.changelog.iceberg.reconcile.CarryOver;
import dev.thaw.changelog.iceberg.reconcile.Collector;
import dev.thaw.changelog.iceberg.reconcile.FileOrder;
import dev.thaw.changelog.iceberg.reconcile.Reconciler;
import dev.thaw.changelog.iceberg.reconcile.RowKey;
import dev.thaw.changelog.iceberg.reconcile.SignedRows;
import dev.thaw.changelog.iceberg.reconcile.Spills;
import dev.thaw.deletes.RowsAt;
import dev.thaw.firehose.Op;
import java.util.BitSet;
import java.util.List;

/** The positions that one step changes, and how its rows are best brought into order. */
final class Diff {
  private static final long FEW_ROWS = 1 << 16;

  /** A file of which one row in this many is wanted is not much cheaper for being read once. */
  private static final int DENSE = 8;

  /** The guess is that one row in this many of a rewritten file has changed. */
  private static final int CARRIED = 32;

  private static final int LEAST_ROW_BYTES = 64;
  private static final int EXPANSION = 3;

  private final List<Slice> slices;
  private final boolean oneSided;
  private final List<Rewrites.Pair> rewrites;
  private final BitSet rewritten = new BitSet();

  /** The slices are in the order of their files. */
  Diff(List<Slice> slices) {
    this.slices = slices;
    oneSided = slices.stream().allMatch(slice -> slice.adds() == slices.getFirst().adds());
    rewrites = oneSided ? List.of() : Rewrites.among(slices);
    for (Rewrites.Pair pair : rewrites) {
      rewritten.set(pair.removed());
      rewritten.set(pair.added());
    }
  }

  List<Slice> slices() {
    return slices;
  }

  boolean hasRewrites() {
    return !rewrites.isEmpty();
  }

  /** Whether to pass its rows on as they are read, which needs no memory but shares no reading. */
  boolean streams(long memory) {
    long rows = slices.stream().mapToLong(Slice::rows).sum();
    long stored = slices.stream().mapToLong(slice -> slice.file().recordCount()).sum();
    return oneSided && (bytes() > memory || (rows > FEW_ROWS && rows * DENSE >= stored));
  }

  /** About how much memory its rows take until they are emitted. */
  long bytes() {
    long bytes = 0;
    for (int i = 0; i < slices.size(); i++) {
      Slice slice = slices.get(i);
      long rowBytes = EXPANSION * slice.file().fileSizeInBytes() / slice.file().recordCount();
      bytes +=
          slice.rows() * Math.max(LEAST_ROW_BYTES, rowBytes) / (rewritten.get(i) ? CARRIED : 1);
    }
    return bytes;
  }

  /** Asks a shared read for its rows, and returns what will hold them. */
  Collector collect(SharedRead read, RowKey key, Spills spills) {
    if (oneSided) {
      boolean adds = slices.isEmpty() || slices.getFirst().adds();
      FileOrder rows = new FileOrder(adds ? Op.INSERT : Op.DELETE, spills);
      for (int i = 0; i < slices.size(); i++) {
        int file = i;
        read.want(slices.get(i), batch -> rows.add(file, batch));
      }
      return rows;
    }
    Reconciler rows = new Reconciler(key, spills);
    feed(read, rows);
    return rows;
  }

  /** Asks a shared read for its rows, less those that rewrites are seen to carry over. */
  void feed(SharedRead read, SignedRows rows) {
    for (Rewrites.Pair pair : rewrites) {
      CarryOver carried = new CarryOver(rows);
      read.want(slices.get(pair.removed()), new Copy(carried, false));
      read.want(slices.get(pair.added()), new Copy(carried, true));
      read.link(slices.get(pair.removed()), slices.get(pair.added()));
    }
    for (int i = rewritten.nextClearBit(0); i < slices.size(); i = rewritten.nextClearBit(i + 1)) {
      boolean adds = slices.get(i).adds();
      read.want(slices.get(i), batch -> rows.add(adds, batch.rows()));
    }
  }

  /** The old or the new copy of a rewritten file. */
  private record Copy(CarryOver carried, boolean adds) implements Receiver {
    @Override
    public void accept(RowsAt batch) {
      carried.add(adds, batch.rows());
    }

    @Override
    public int backlog() {
      return carried.backlog(adds);
    }

    @Override
    public void end() {
      carried.end(adds);
    }
  }
}
