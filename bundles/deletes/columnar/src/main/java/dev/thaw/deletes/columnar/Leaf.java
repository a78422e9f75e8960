package dev.thaw.deletes.columnar;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.iceberg.parquet.ColumnIterator;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.jspecify.annotations.Nullable;

/** One stored column under an assembled one: it feeds Iceberg's iterator pages, and skips rows. */
final class Leaf implements PageReader {
  private final ColumnDescriptor descriptor;
  private @Nullable ColumnIterator<?> values;
  private @Nullable ColumnPages pages;

  /** The row that the iterator is at. */
  private int row;

  /** No row before this one is needed any more. */
  private int wanted;

  Leaf(ColumnDescriptor descriptor) {
    this.descriptor = descriptor;
  }

  ColumnDescriptor descriptor() {
    return descriptor;
  }

  void feed(ColumnIterator<?> iterator) {
    values = iterator;
  }

  Leaf open(ColumnPages chunk, int firstRow) {
    pages = chunk;
    row = 0;
    wanted = firstRow;
    return this;
  }

  /** Stops at {@code target}, which the caller then reads; none is wanted before {@code after}. */
  void skipTo(int target, int after) {
    ColumnIterator<?> in = Objects.requireNonNull(values);
    int defined = descriptor.getMaxDefinitionLevel();
    wanted = target;
    // Looking at a level turns the page when it has to, and that may move the row on.
    for (in.currentRepetitionLevel(); row < target; ) {
      row++;
      do {
        var _ = in.currentDefinitionLevel() == defined ? in.next() : in.nextNull();
      } while (in.currentRepetitionLevel() > 0);
    }
    row++;
    wanted = after;
  }

  @Override
  public long getTotalValueCount() {
    return pages == null ? 0 : pages.chunk().getValueCount();
  }

  @Override
  public @Nullable DictionaryPage readDictionaryPage() {
    try {
      Page page = pages == null ? null : pages.dictionary();
      if (page == null) {
        return null;
      }
      DictionaryPageHeader header = page.dictionary();
      return new DictionaryPage(data(page), header.num_values, Page.encoding(header.encoding));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public @Nullable DataPage readPage() {
    try {
      Page page = pages == null ? null : pages.next(wanted, new Buffer());
      if (page == null) {
        return null;
      }
      row = page.firstRow() < 0 ? row : page.firstRow();
      return page.isV2() ? v2(page) : v1(page);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static DataPage v1(Page page) {
    DataPageHeader header = page.v1();
    return new DataPageV1(
        data(page),
        header.num_values,
        page.length(),
        null,
        Page.encoding(header.repetition_level_encoding),
        Page.encoding(header.definition_level_encoding),
        page.encoding());
  }

  private static DataPage v2(Page page) {
    DataPageHeaderV2 header = page.v2();
    int repetition = header.repetition_levels_byte_length;
    return DataPageV2.uncompressed(
        header.num_rows,
        header.num_nulls,
        header.num_values,
        BytesInput.from(page.levels(), 0, repetition),
        BytesInput.from(page.levels(), repetition, header.definition_levels_byte_length),
        page.encoding(),
        data(page),
        null);
  }

  private static BytesInput data(Page page) {
    return BytesInput.from(page.data(), 0, page.length());
  }
}
