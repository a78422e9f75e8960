package dev.thaw.deletes.columnar;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.internal.hadoop.metadata.IndexReference;
import org.roaringbitmap.RoaringBitmap;

/** Opens the column chunks of one row group for some of its rows, and plans their requests. */
final class RowGroupPages {
  /** Fewer rows than most pages hold. If each such stretch has a wanted row, so has each page. */
  private static final int STRETCH = 2048;

  private static final int BYTES_IN_FLIGHT = 16 << 20;

  private final Map<ColumnPath, ColumnPages> columns = new HashMap<>();
  private final int rowCount;

  RowGroupPages(
      BlockMetaData group,
      List<ColumnDescriptor> leaves,
      RoaringBitmap rows,
      FileBytes file,
      boolean remote,
      Codecs codecs)
      throws IOException {
    rowCount = (int) group.getRowCount();
    Map<ColumnPath, ColumnChunkMetaData> chunks = new HashMap<>();
    group.getColumns().forEach(chunk -> chunks.put(chunk.getPath(), chunk));
    for (ColumnDescriptor leaf : leaves) {
      ColumnChunkMetaData chunk = chunks.get(ColumnPath.get(leaf.getPath()));
      if (chunk == null) {
        throw new IOException("a row group lacks the column " + String.join(".", leaf.getPath()));
      }
      boolean repeated = leaf.getMaxRepetitionLevel() > 0;
      columns.put(chunk.getPath(), new ColumnPages(chunk, repeated, file, codecs));
    }
    if (isSparse(rows)) {
      loadIndexes(file);
    }
    if (remote) {
      List<Fetch.Need> needs = new ArrayList<>();
      columns.values().forEach(column -> needs.addAll(column.needs(rows)));
      Fetch.plan(needs, Math.clamp(BYTES_IN_FLIGHT / (leaves.size() + 1), 256 << 10, 8 << 20));
    }
  }

  ColumnPages of(ColumnDescriptor leaf) {
    ColumnPages pages = columns.get(ColumnPath.get(leaf.getPath()));
    if (pages == null) {
      throw new IllegalStateException("Column " + leaf + " was not opened");
    }
    return pages;
  }

  private boolean isSparse(RoaringBitmap rows) {
    int empty = 0;
    for (long first = 0; first < rowCount; first += STRETCH) {
      empty += rows.intersects(first, first + STRETCH) ? 0 : 1;
    }
    return empty > rowCount / STRETCH / 4;
  }

  /** Writers put a row group's offset indexes side by side, so one read gets them all. */
  private void loadIndexes(FileBytes file) throws IOException {
    long start = Long.MAX_VALUE;
    long end = 0;
    for (ColumnPages column : columns.values()) {
      IndexReference index = column.chunk().getOffsetIndexReference();
      if (index == null) {
        return;
      }
      start = Math.min(start, index.getOffset());
      end = Math.max(end, index.getOffset() + index.getLength());
    }
    byte[] bytes = new byte[Math.toIntExact(Math.max(0, end - start))];
    file.read(start, bytes, bytes.length);
    for (ColumnPages column : columns.values()) {
      IndexReference index = column.chunk().getOffsetIndexReference();
      int from = (int) (index.getOffset() - start);
      OffsetIndex pages =
          Util.readOffsetIndex(new ByteArrayInputStream(bytes, from, index.getLength()));
      column.useIndex(Objects.requireNonNull(pages.getPage_locations()));
    }
  }
}
