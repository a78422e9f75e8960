package dev.thaw.deletes.columnar;

import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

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
    return header.isSetData_page_header_v2() ? v2(header).num_values : v1(header).num_values;
  }

  static Encoding encoding(org.apache.parquet.format.@Nullable Encoding stored) {
    return Encoding.valueOf(present(stored).name());
  }

  static DataPageHeader v1(PageHeader header) {
    return present(header.data_page_header);
  }

  DataPageHeader v1() {
    return v1(header);
  }

  static DataPageHeaderV2 v2(PageHeader header) {
    return present(header.data_page_header_v2);
  }

  DataPageHeaderV2 v2() {
    return v2(header);
  }

  DictionaryPageHeader dictionary() {
    return present(header.dictionary_page_header);
  }

  private static <T> T present(@Nullable T part) {
    return Objects.requireNonNull(part, "a page's header is corrupt");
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
    return encoding(isV2() ? v2().encoding : v1().encoding);
  }
}
