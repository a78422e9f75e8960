package dev.thaw.itest.changelog;

import static dev.thaw.itest.tables.TestTable.keys;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.changelog.iceberg.IcebergChangelogs;
import dev.thaw.deletes.DeleteReader;
import dev.thaw.deletes.DeleteReaderFactory;
import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.TableFiles;
import dev.thaw.deletes.columnar.ColumnarDeleteReaders;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Firehose;
import dev.thaw.itest.tables.TestTable;
import dev.thaw.swap.Providers;
import java.io.IOException;
import java.net.SocketException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.roaringbitmap.RoaringBitmap;

class OutageTest {
  private static final int FAILING_BATCH = 12;

  private final AtomicInteger batchesRead = new AtomicInteger();

  @Test
  void aFollowerThatLosesItsStoreInMidCommitGivesEachRowOnce(@TempDir Path folder)
      throws IOException {
    TestTable table = TestTable.create(folder).insert(keys(1, 40_000));
    Providers<DeleteReaderFactory> readers = Providers.of("reader", List.of(new Dropping()));
    List<Batch> batches = new ArrayList<>();
    try (var changelogs = new IcebergChangelogs(Engine.TABLES, readers, 64 << 10, 2);
        Firehose follower = changelogs.open(Engine.settings(table, "follow=true"), null)) {
      do {
        batches.add((Batch) follower.read(Engine.PATIENCE));
      } while (!batches.getLast().endsCommit());
    }
    assertThat(batchesRead).hasValueGreaterThan(FAILING_BATCH);
    assertThat(Line.of(batches)).isEqualTo(Engine.FAST.lines(table));
  }

  /** The columnar reader, on a connection that is reset once. */
  private final class Dropping implements DeleteReaderFactory {
    private final DeleteReaderFactory real = new ColumnarDeleteReaders();

    @Override
    public boolean supports(FileFormat format) {
      return real.supports(format);
    }

    @Override
    public DeleteReader<Record> newReader(
        TableFiles table,
        DataFile file,
        List<DeleteFile> deletes,
        Schema expected,
        DeleteReader.PreloadedDeletes preloaded) {
      return real.newReader(table, file, deletes, expected, preloaded);
    }

    @Override
    public RowCursor rows(
        TableFiles table, ContentFile<?> file, Schema columns, RoaringBitmap positions) {
      RowCursor cursor = real.rows(table, file, columns, positions);
      return new RowCursor() {
        @Override
        public RowsAt next() {
          if (batchesRead.incrementAndGet() == FAILING_BATCH) {
            throw TableFiles.unreadable(file, new SocketException("Connection reset"));
          }
          return cursor.next();
        }

        @Override
        public void close() {
          cursor.close();
        }
      };
    }
  }
}
