package dev.thaw.changelog.iceberg.read;

import dev.thaw.changelog.iceberg.plan.Live;
import org.apache.iceberg.DataFile;
import org.roaringbitmap.RoaringBitmap;

/** The positions of one file that one step adds to the table, or removes from it. */
public record Slice(int step, boolean adds, Live<DataFile> data, RoaringBitmap positions) {
  public DataFile file() {
    return data.file();
  }

  /** Whether the step adds or removes the file itself. */
  public boolean isWholeFile() {
    return step == (adds ? data.addedBy() : data.removedBy());
  }

  public long rows() {
    return positions.getLongCardinality();
  }
}
