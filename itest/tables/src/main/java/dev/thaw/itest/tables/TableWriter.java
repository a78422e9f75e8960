package dev.thaw.itest.tables;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.encryption.EncryptedFiles;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.FileWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.relocated.com.google.common.util.concurrent.MoreExecutors;
import org.apache.iceberg.types.TypeUtil;

/**
 * Writes single data and delete files as the table's properties say. It keeps no rows, so it also
 * serves for large tables. Thread-safe.
 */
public final class TableWriter {
  private final Table table;
  private final AtomicInteger files = new AtomicInteger();

  TableWriter(Table table) {
    this.table = table;
  }

  /** Commits on this thread alone: Iceberg waits for its pools in naps of 10 ms, several times. */
  public static void commit(SnapshotUpdate<?> update) {
    ExecutorService here = MoreExecutors.newDirectExecutorService();
    update.scanManifestsWith(here);
    update.writeManifestsWith(here, 1);
    update.commit();
  }

  public DataFile data(Partition partition, Iterable<Record> rows) {
    var writer = factory().build().newDataWriter(next("data"), partition.spec(table), partition);
    writeAll(writer, rows);
    return writer.toDataFile();
  }

  /** Equality deletes on all the columns of {@code key}, which is the schema of {@code keys}. */
  public DeleteFile equalityDeletes(Partition partition, Schema key, Iterable<Record> keys) {
    int[] ids =
        TypeUtil.getProjectedIds(key).stream()
            .filter(id -> key.findType(id).isPrimitiveType())
            .mapToInt(id -> id)
            .toArray();
    var writer =
        factory()
            .equalityFieldIds(ids)
            .equalityDeleteRowSchema(key)
            .build()
            .newEqualityDeleteWriter(next("equality"), partition.spec(table), partition);
    writeAll(writer, keys);
    return writer.toDeleteFile();
  }

  /** One position delete file, from ascending positions by the location of their data file. */
  public DeleteFile positionDeletes(Partition partition, SortedMap<String, long[]> positions) {
    var writer =
        factory()
            .build()
            .newPositionDeleteWriter(next("position"), partition.spec(table), partition);
    try (writer) {
      PositionDelete<Record> delete = PositionDelete.create();
      positions.forEach((location, inFile) -> {
        for (long position : inFile) {
          writer.write(delete.set(location, position));
        }
      });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.toDeleteFile();
  }

  /** One Puffin file with a vector for each data file, which must repeat its earlier deletes. */
  public List<DeleteFile> vectors(Map<DataFile, long[]> positions) {
    OutputFileFactory puffin =
        OutputFileFactory.builderFor(table, 0, files.incrementAndGet())
            .format(FileFormat.PUFFIN)
            .build();
    @SuppressWarnings("NullAway") // Null is how Iceberg is told that there is nothing to merge.
    var writer = new BaseDVFileWriter(puffin, _ -> null);
    try (writer) {
      positions.forEach((file, inFile) -> {
        Partition partition = Partition.of(file, table);
        for (long position : inFile) {
          writer.delete(file.location(), position, partition.spec(table), partition);
        }
      });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return writer.result().deleteFiles();
  }

  private GenericFileWriterFactory.Builder factory() {
    return new GenericFileWriterFactory.Builder(table);
  }

  /** Names sort in the order of writing, so tests can predict the order of rows. */
  private EncryptedOutputFile next(String kind) {
    String format = table.properties().getOrDefault(TableProperties.DEFAULT_FILE_FORMAT, "parquet");
    String name = "%06d-%s".formatted(files.incrementAndGet(), kind);
    String location =
        table.locationProvider().newDataLocation(FileFormat.fromString(format).addExtension(name));
    return EncryptedFiles.plainAsEncryptedOutput(table.io().newOutputFile(location));
  }

  private static void writeAll(FileWriter<Record, ?> writer, Iterable<Record> rows) {
    try (writer) {
      writer.write(rows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
