package dev.thaw.deletes.columnar;

import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.TableFiles;
import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowLayout;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.PrimitiveType;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.BatchIterator;
import org.roaringbitmap.RoaringBitmap;

/** Walks the wanted positions of a Parquet file, and lays its columns' cells out as rows. */
final class ParquetCursor implements RowCursor {
  /** Few enough that a batch stays in the processor's cache while column after column fills it. */
  private static final int BATCH_ROWS = 2048;

  private static final int FIRST_BATCH_ROWS = 32;
  private static final int BATCH_BYTES = 256 << 10;

  private final ContentFile<?> file;
  private final Footer footer;
  private final FileBytes bytes;
  private final boolean remote;
  private final Codecs codecs = new Codecs();
  private final RoaringBitmap positions;
  private final List<Column> columns = new ArrayList<>();
  private final int[] rows;
  private final int[] sizes;
  private final int[] at;

  private BatchIterator wanted = new RoaringBitmap().getBatchIterator();

  /** Nested values are held whole once loaded, so the rows so far say how many to load next. */
  private int mostRows = FIRST_BATCH_ROWS;

  private int nextGroup;
  private int groupStart;
  private int groupEnd;

  // Of the rows of the group that are in hand, the columns have loaded some and written fewer.
  private int inHand;
  private int loaded;
  private int written;

  ParquetCursor(
      TableFiles table,
      ContentFile<?> file,
      Footer footer,
      Schema schema,
      RoaringBitmap positions) {
    this.file = file;
    this.footer = footer;
    this.positions = positions;
    remote = table.isRemote(file.location());
    bytes = new FileBytes(() -> table.input(file), remote, footer);
    rows = new int[Math.min(BATCH_ROWS, positions.getCardinality())];
    sizes = new int[rows.length];
    at = new int[rows.length];
    try {
      Map<Integer, @Nullable Object> constants = table.constants(file);
      schema.columns().forEach(field -> columns.add(column(field, constants)));
    } catch (RuntimeException e) {
      throw TableFiles.unreadable(file, e);
    }
  }

  private Column column(Types.NestedField field, Map<Integer, @Nullable Object> constants) {
    PrimitiveType stored = footer.flat(field.fieldId());
    Conversion conversion = stored == null ? null : Conversion.between(stored, field.type());
    if (stored == null || conversion == null || constants.containsKey(field.fieldId())) {
      return new AssembledColumn(field, footer.schema, constants);
    }
    return new FlatColumn(
        footer.schema.getColumnDescription(new String[] {stored.getName()}),
        new CellWriter(conversion, RowLayout.width(field.type())),
        rows.length);
  }

  @Override
  public @Nullable RowsAt next() {
    try {
      return written < loaded || load() ? write() : null;
    } catch (IOException | RuntimeException e) {
      throw TableFiles.unreadable(file, e);
    }
  }

  private boolean load() throws IOException {
    inHand -= loaded;
    System.arraycopy(rows, loaded, rows, 0, inHand);
    loaded = 0;
    written = 0;
    while (inHand == 0) {
      if (!wanted.hasNext() && !openNextGroup()) {
        return false;
      }
      inHand = wanted.nextBatch(rows);
    }
    int limit = Integer.MAX_VALUE;
    for (Column column : columns) {
      limit = Math.min(limit, column.seek(rows[0]));
    }
    int found = Arrays.binarySearch(rows, 0, inHand, limit);
    loaded = Math.min(mostRows, found < 0 ? -found - 1 : found);
    Arrays.fill(sizes, 0, loaded, 0);
    for (Column column : columns) {
      column.load(rows, loaded, sizes);
    }
    return true;
  }

  private RowsAt write() {
    int from = written;
    int length = 0;
    for (; written < loaded && length < BATCH_BYTES; written++) {
      at[written] = length;
      length += sizes[written];
    }
    int count = written - from;
    mostRows = Math.clamp((long) BATCH_BYTES * count / Math.max(1, length), 1, BATCH_ROWS);
    int[] offsets = Arrays.copyOfRange(at, from, written + 1);
    offsets[count] = length;
    byte[] data = new byte[length];
    for (Column column : columns) {
      column.write(from, written, data, at);
    }
    int[] inFile = new int[count];
    for (int i = 0; i < count; i++) {
      inFile[i] = groupStart + rows[from + i];
    }
    return new RowsAt(new PackedRows(data, offsets, count), inFile);
  }

  private boolean openNextGroup() throws IOException {
    while (nextGroup < footer.groups.size()) {
      BlockMetaData group = footer.groups.get(nextGroup++);
      groupStart = groupEnd;
      groupEnd += (int) group.getRowCount();
      if (positions.intersects(groupStart, groupEnd)) {
        RoaringBitmap inGroup =
            RoaringBitmap.addOffset(positions.selectRange(groupStart, groupEnd), -groupStart);
        List<ColumnDescriptor> leaves =
            columns.stream().flatMap(column -> column.leaves().stream()).toList();
        RowGroupPages pages = new RowGroupPages(group, leaves, inGroup, bytes, remote, codecs);
        for (Column column : columns) {
          column.open(pages, inGroup.first());
        }
        wanted = inGroup.getBatchIterator();
        return true;
      }
    }
    return false;
  }

  @Override
  public void close() {
    try (codecs) {
      bytes.close();
    } catch (IOException e) {
      throw TableFiles.unreadable(file, e);
    }
  }
}
