package dev.thaw.deletes.columnar;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.jspecify.annotations.Nullable;

/**
 * A primitive column. A batch stays within one page, so a row is only an index into that page's
 * values or its dictionary, and its cell is written straight from there.
 */
final class FlatColumn implements Column {
  private final ColumnDescriptor leaf;
  private final CellWriter cells;
  private final Buffer buffer = new Buffer();
  private final Nulls nulls;
  private final PlainValues plain;
  private final PlainValues dictionary;

  /** For each row of the batch, its value's index in {@link #values}, or -1 for null. */
  private final int[] indexes;

  private PlainValues values;
  private @Nullable ColumnPages pages;
  private @Nullable RunLengthBitPackingHybridDecoder ids;
  private boolean hasDictionary;
  private int idsRead;
  private int pageStart;
  private int pageEnd;

  FlatColumn(ColumnDescriptor leaf, CellWriter cells, int batchRows) {
    this.leaf = leaf;
    this.cells = cells;
    nulls = new Nulls(leaf);
    plain = new PlainValues(leaf);
    dictionary = new PlainValues(leaf);
    values = plain;
    indexes = new int[batchRows];
  }

  @Override
  public List<ColumnDescriptor> leaves() {
    return List.of(leaf);
  }

  @Override
  public void open(RowGroupPages group, int firstRow) {
    pages = group.of(leaf);
    hasDictionary = false;
    pageEnd = 0;
  }

  @Override
  public int seek(int row) throws IOException {
    if (row >= pageEnd) {
      Page page = pages == null ? null : pages.next(row, buffer);
      if (pages == null || page == null || row >= page.firstRow() + page.valueCount()) {
        throw new IOException("column " + leaf.getPath()[0] + " ends before its row group does");
      }
      pageStart = page.firstRow();
      pageEnd = pageStart + page.valueCount();
      readValues(pages, page.encoding(), nulls.read(page), page);
    }
    return pageEnd;
  }

  private void readValues(ColumnPages pages, Encoding encoding, int start, Page page)
      throws IOException {
    ids = null;
    values = plain;
    if (nulls.present() == 0) {
      return;
    }
    if (!encoding.usesDictionary()) {
      plain.read(encoding, page, start, nulls.present());
      return;
    }
    if (!hasDictionary) {
      Page entries = pages.dictionary();
      if (entries == null) {
        throw new IOException("column " + leaf.getPath()[0] + " lacks its dictionary");
      }
      dictionary.read(Encoding.PLAIN, entries, 0, entries.dictionary().num_values);
      hasDictionary = true;
    }
    values = dictionary;
    ids = new RunLengthBitPackingHybridDecoder(page.data()[start], page.stream(start + 1));
    idsRead = 0;
  }

  @Override
  public void load(int[] rows, int count, int[] sizes) throws IOException {
    nulls.index(rows, count, pageStart, indexes);
    if (ids != null) {
      lookUp(ids, count);
    }
    cells.addSizes(values, indexes, count, sizes);
  }

  private void lookUp(RunLengthBitPackingHybridDecoder ids, int count) throws IOException {
    int read = idsRead;
    for (int i = 0; i < count; i++) {
      int index = indexes[i];
      if (index >= 0) {
        for (; read < index; read++) {
          ids.readInt();
        }
        indexes[i] = Objects.checkIndex(ids.readInt(), dictionary.count);
        read++;
      }
    }
    idsRead = read;
  }

  @Override
  public void write(int from, int to, byte[] out, int[] at) {
    cells.write(values, indexes, from, to, out, at);
  }
}
