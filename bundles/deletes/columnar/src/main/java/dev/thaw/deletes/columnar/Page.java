package dev.thaw.deletes.columnar;

import org.apache.parquet.bytes.ByteBufferInputStream;
import java.nio.ByteBuffer;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.format.PageHeader;

/**
 * A decompressed page.
 *
 * @param levels the repetition and definition levels of a version 2 page; a version 1 page has them
 *     at the start of {@code data}
 * @param length how much of {@code data} is the page
 * @param firstRow within the row group, or -1 if nothing says
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over, never compared.
record Page(PageHeader header, byte[] levels, byte[] data, int length, int firstRow) {
  static int valueCount(PageHeader header) {
    return header.isSetData_page_header_v2()
        ? header.data_page_header_v2.num_values
        : header.data_page_header.num_values;
  }

  static Encoding encoding(org.apache.parquet.format.Encoding stored) {
    return Encoding.valueOf(stored.name());
  }

  /** The page's bytes from {@code start} on. */
  ByteBufferInputStream stream(int start) {
    return ByteBufferInputStream.wrap(ByteBuffer.wrap(data, start, length - start));
  }

  boolean isV2() {
    return header.isSetData_page_header_v2();
  }

  /** The values and the nulls. */
  int valueCount() {
    return valueCount(header);
  }

  Encoding encoding() {
    return encoding(
        isV2() ? header.data_page_header_v2.encoding : header.data_page_header.encoding);
  }
}
