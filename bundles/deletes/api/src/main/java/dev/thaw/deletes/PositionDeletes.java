package dev.thaw.deletes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.deletes.rows.Cells;
import dev.thaw.deletes.rows.PackedRows;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.deletes.PositionDeleteIndex;
import org.apache.iceberg.io.DeleteSchemaUtil;
import org.apache.iceberg.io.IOUtil;
import org.apache.iceberg.util.ContentFileUtil;
import org.roaringbitmap.RoaringBitmap;

/** Position delete files and deletion vectors as bitmaps, each loaded once. Thread-safe. */
public final class PositionDeletes {
  private final TableFiles table;
  private final Map<FileId, Once<Map<String, RoaringBitmap>>> loaded = new ConcurrentHashMap<>();

  PositionDeletes(TableFiles table) {
    this.table = table;
  }

  /** Those of a data file's position deletes that count: a vector replaces all the others. */
  public static List<DeleteFile> inForce(List<DeleteFile> positional) {
    List<DeleteFile> vectors = positional.stream().filter(ContentFileUtil::isDV).toList();
    return vectors.isEmpty() ? positional : vectors;
  }

  /** What a delete file removes, by the location of the data file. Leave the bitmaps unchanged. */
  public Map<String, RoaringBitmap> load(RowSource source, DeleteFile delete) {
    return loaded
        .computeIfAbsent(FileId.of(delete), _ -> new Once<>())
        .get(() -> ContentFileUtil.isDV(delete) ? readVector(delete) : readFile(source, delete));
  }

  /** What the position deletes among {@code deletes} remove from a file, as a new bitmap. */
  public RoaringBitmap union(RowSource source, DataFile file, List<DeleteFile> deletes) {
    RoaringBitmap union = new RoaringBitmap();
    List<DeleteFile> positional =
        deletes.stream().filter(d -> d.content() == FileContent.POSITION_DELETES).toList();
    for (DeleteFile delete : inForce(positional)) {
      RoaringBitmap positions = load(source, delete).get(file.location());
      if (positions != null) {
        union.or(positions);
      }
    }
    union.and(TableFiles.allRows(file));
    return union;
  }

  /** Lets go of delete files that have left the table. */
  public void forget(Collection<FileId> gone) {
    gone.forEach(loaded::remove);
  }

  private Map<String, RoaringBitmap> readVector(DeleteFile vector) {
    try {
      byte[] blob = new byte[Math.toIntExact(vector.contentSizeInBytes())];
      IOUtil.readFully(table.input(vector), vector.contentOffset(), blob, 0, blob.length);
      RoaringBitmap positions = new RoaringBitmap();
      PositionDeleteIndex.deserialize(blob, vector).forEach(position -> add(positions, position));
      positions.runOptimize();
      return Map.of(Objects.requireNonNull(vector.referencedDataFile(), "no data file"), positions);
    } catch (IOException | RuntimeException e) {
      throw TableFiles.unreadable(vector, e);
    }
  }

  private Map<String, RoaringBitmap> readFile(RowSource source, DeleteFile delete) {
    Map<String, RoaringBitmap> byFile = new HashMap<>();
    try (RowCursor cursor =
        source.rows(table, delete, DeleteSchemaUtil.pathPosSchema(), TableFiles.allRows(delete))) {
      for (RowsAt batch; (batch = cursor.next()) != null; ) {
        addRows(batch.rows(), byFile);
      }
    }
    byFile.values().forEach(RoaringBitmap::runOptimize);
    return byFile;
  }

  /** Each row is a path and then a long; a path is made text only when it differs from the last. */
  private static void addRows(PackedRows rows, Map<String, RoaringBitmap> byFile) {
    byte[] data = rows.data();
    RoaringBitmap positions = null;
    for (int row = 0; row < rows.size(); row++) {
      int path = rows.start(row);
      int position = rows.end(row) - 1 - Long.BYTES;
      if (positions == null
          || !Arrays.equals(
              data, path, position, data, rows.start(row - 1), path - 1 - Long.BYTES)) {
        int length = Cells.getLength(data, path);
        String location = new String(data, position - length, length, UTF_8);
        positions = byFile.computeIfAbsent(location, _ -> new RoaringBitmap());
      }
      add(positions, Cells.getLong(data, position));
    }
  }

  /** A position that no file can have deletes nothing. */
  private static void add(RoaringBitmap positions, long position) {
    if (position >= 0 && position < Integer.MAX_VALUE) {
      positions.add((int) position);
    }
  }
}
