package dev.thaw.deletes.columnar;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;

/** Which rows of a flat column's page are null, and so where each other row's value is. */
final class Nulls {
  private interface Levels {
    int next() throws IOException;
  }

  private final ColumnDescriptor leaf;
  private int[] valueOfRow = new int[0];
  private int rows;
  private int present;

  Nulls(ColumnDescriptor leaf) {
    this.leaf = leaf;
  }

  /** Reads a page's definition levels, and returns where its values start. */
  int read(Page page) throws IOException {
    rows = page.valueCount();
    present = rows;
    if (leaf.getMaxDefinitionLevel() == 0) {
      return 0;
    }
    if (page.isV2()) {
      if (page.v2().num_nulls > 0) {
        int skip = page.v2().repetition_levels_byte_length;
        InputStream in = new ByteArrayInputStream(page.levels(), skip, page.levels().length - skip);
        count(new RunLengthBitPackingHybridDecoder(1, in)::readInt);
      }
      return 0;
    }
    Encoding encoding = Page.encoding(page.v1().definition_level_encoding);
    if (encoding == Encoding.RLE && isOneRunOfValues(page.stream(Integer.BYTES))) {
      return Integer.BYTES + BytesUtils.readIntLittleEndian(page.data(), 0);
    }
    ByteBufferInputStream in = page.stream(0);
    ValuesReader levels = encoding.getValuesReader(leaf, ValuesType.DEFINITION_LEVEL);
    levels.initFromPage(rows, in);
    count(levels::readInteger);
    return (int) in.position();
  }

  /** A run's header is twice its length, and its level follows. */
  private boolean isOneRunOfValues(InputStream levels) throws IOException {
    return BytesUtils.readUnsignedVarInt(levels) == 2 * rows && levels.read() == 1;
  }

  private void count(Levels levels) throws IOException {
    if (valueOfRow.length < rows) {
      valueOfRow = new int[rows];
    }
    int values = 0;
    for (int row = 0; row < rows; row++) {
      int level = levels.next() & 1;
      valueOfRow[row] = values | (level - 1);
      values += level;
    }
    present = values;
  }

  /** How many of the page's rows have a value. */
  int present() {
    return present;
  }

  /** For each wanted row, the index of its value in the page, or -1. */
  void index(int[] wanted, int count, int pageStart, int[] indexes) {
    if (present == rows) {
      for (int i = 0; i < count; i++) {
        indexes[i] = wanted[i] - pageStart;
      }
    } else {
      for (int i = 0; i < count; i++) {
        indexes[i] = valueOfRow[wanted[i] - pageStart];
      }
    }
  }
}
