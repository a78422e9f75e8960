package dev.thaw.deletes.generic;

import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.TableFiles;
import dev.thaw.deletes.rows.RowBuilder;
import dev.thaw.deletes.rows.RowLayout;
import java.io.IOException;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.formats.FormatModelRegistry;
import org.apache.iceberg.formats.ReadBuilder;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.CloseableIterator;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.IntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Counts through a file's records, and packs those at the wanted positions. */
final class RecordCursor implements RowCursor {
  private static final int BATCH_ROWS = 2048;
  private static final int BATCH_BYTES = 1 << 20;

  private final ContentFile<?> file;
  private final RowLayout layout;
  private final IntIterator wanted;
  private final RowBuilder rows = new RowBuilder();
  private final CloseableIterable<Record> opened;
  private final CloseableIterator<Record> records;
  private int position;

  RecordCursor(TableFiles table, ContentFile<?> file, Schema columns, RoaringBitmap positions) {
    this.file = file;
    this.layout = new RowLayout(columns);
    this.wanted = positions.getIntIterator();
    try {
      ReadBuilder<Record, ?> builder =
          FormatModelRegistry.readBuilder(file.format(), Record.class, table.input(file));
      table.nameMapping().ifPresent(builder::withNameMapping);
      Map<Integer, @Nullable Object> constants = table.constants(file);
      if (file.format() == FileFormat.ORC) {
        OrcDefaults.addTo(constants, table, file, columns);
      }
      opened = builder.project(columns).idToConstant(constants).build();
      records = opened.iterator();
    } catch (RuntimeException e) {
      throw TableFiles.unreadable(file, e);
    }
  }

  @Override
  public @Nullable RowsAt next() {
    if (!wanted.hasNext()) {
      return null;
    }
    int[] positions = new int[BATCH_ROWS];
    try {
      while (wanted.hasNext() && rows.size() < BATCH_ROWS && rows.length() < BATCH_BYTES) {
        positions[rows.size()] = wanted.next();
        layout.pack(recordAt(positions[rows.size()]), rows);
      }
      if (position == file.recordCount() && records.hasNext()) {
        throw new IllegalStateException(
            "it has more than the " + position + " rows of its manifest");
      }
    } catch (RuntimeException e) {
      throw TableFiles.unreadable(file, e);
    }
    return new RowsAt(rows.build(), positions);
  }

  private Record recordAt(int target) {
    while (records.hasNext()) {
      Record record = records.next();
      if (position++ == target) {
        return record;
      }
    }
    throw new IllegalStateException(
        "it ends after %d rows, and its manifest says %d".formatted(position, file.recordCount()));
  }

  @Override
  public void close() {
    try (opened) {
      records.close();
    } catch (IOException e) {
      throw TableFiles.unreadable(file, e);
    }
  }
}
