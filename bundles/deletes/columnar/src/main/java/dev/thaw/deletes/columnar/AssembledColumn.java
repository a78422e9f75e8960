package dev.thaw.deletes.columnar;

import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;
import dev.thaw.deletes.rows.RowLayout;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetReaders;
import org.apache.iceberg.parquet.ColumnIterator;
import org.apache.iceberg.parquet.ParquetValueReader;
import org.apache.iceberg.types.Types;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/**
 * A nested, missing or oddly stored column. Iceberg's reader assembles its values, but only in the
 * wanted rows: between them each leaf is moved on by itself.
 */
final class AssembledColumn implements Column {

  private final RowLayout layout;
  private final ParquetValueReader<Record> reader;
  private final List<Leaf> leaves = new ArrayList<>();
  private final RowBuilder builder = new RowBuilder();
  private PackedRows cells = PackedRows.NONE;
  private @Nullable Record reused;

  AssembledColumn(
      Types.NestedField field, MessageType stored, Map<Integer, @Nullable Object> constants) {
    Schema column = new Schema(field);
    layout = new RowLayout(column);
    reader = GenericParquetReaders.buildReader(column, stored, constants);
    // The reader asks for its leaves' pages in the order in which it lists their iterators.

    reader.setPageSource(
        store(leaf -> {
          leaves.add(new Leaf(leaf));
          return leaves.getLast();
        }));
    List<?> all = reader.columns();
    List<ColumnIterator<?>> iterators =
        all.stream()
            .filter(ColumnIterator.class::isInstance)
            .<ColumnIterator<?>>map(iterator -> (ColumnIterator<?>) iterator)
            .toList();
    if (iterators.size() != leaves.size()) {
      throw new IllegalStateException(
          "the leaves of column " + field.name() + " cannot be told apart");
    }
    for (int i = 0; i < leaves.size(); i++) {
      leaves.get(i).feed(iterators.get(i));
    }
  }

  @Override
  public List<ColumnDescriptor> leaves() {
    return leaves.stream().map(Leaf::descriptor).toList();
  }

  @Override
  public void open(RowGroupPages group, int firstRow) {
    Iterator<Leaf> inOrder = leaves.iterator();
    reader.setPageSource(store(leaf -> inOrder.next().open(group.of(leaf), firstRow)));
  }

  @Override
  public int seek(int row) {
    return Integer.MAX_VALUE;
  }

  @Override
  public void load(int[] rows, int count, int[] sizes) {
    for (int i = 0; i < count; i++) {
      for (Leaf leaf : leaves) {
        leaf.skipTo(rows[i], i + 1 < count ? rows[i + 1] : rows[i] + 1);
      }
      int before = builder.length();
      reused = reader.read(reused);
      layout.pack(reused, builder);
      sizes[i] += builder.length() - before;
    }
    cells = builder.build();
  }

  @Override
  public void write(int from, int to, byte[] out, int[] at) {
    for (int i = from; i < to; i++) {
      int length = cells.end(i) - cells.start(i);
      System.arraycopy(cells.data(), cells.start(i), out, at[i], length);
      at[i] += length;
    }
  }

  private static PageReadStore store(Function<ColumnDescriptor, PageReader> pages) {
    return new PageReadStore() {
      @Override
      public PageReader getPageReader(ColumnDescriptor leaf) {
        return pages.apply(leaf);
      }

      @Override
      public long getRowCount() {
        throw new UnsupportedOperationException("Iceberg's readers do not ask");
      }
    };
  }
}
