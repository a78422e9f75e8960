package dev.thaw.shell.demo;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;

/** A small merge-on-read table of orders, written by Iceberg's own writers. */
@SuppressWarnings("NullAway") // Iceberg takes null for "no partition" and "no earlier deletes".
final class DemoTable {
  private static final Schema SCHEMA =
      new Schema(
          List.of(
              required(1, "id", Types.LongType.get()),
              optional(2, "customer", Types.StringType.get()),
              optional(3, "status", Types.StringType.get()),
              optional(4, "amount", Types.DecimalType.of(9, 2)),
              optional(5, "placed_at", Types.TimestampType.withZone())),
          Set.of(1));
  private static final OffsetDateTime OPENING = OffsetDateTime.parse("2027-01-05T09:00:00Z");
  private static final PartitionSpec UNPARTITIONED = PartitionSpec.unpartitioned();

  interface Narrator {
    void committed(long snapshot, String story) throws InterruptedException;
  }

  private final Table table;
  private final OutputFileFactory names;

  private DemoTable(Table table) {
    this.table = table;
    this.names = OutputFileFactory.builderFor(table, 0, 0).build();
  }

  /** Makes the table in an empty folder, and tells a narrator of each commit. */
  static void write(Tables tables, Path folder, Narrator narrator)
      throws IOException, InterruptedException {
    TableMetadata empty =
        TableMetadata.newTableMetadata(
            SCHEMA, UNPARTITIONED, folder.toString(), Map.of(TableProperties.FORMAT_VERSION, "2"));
    Path metadata = Files.createDirectories(folder.resolve("metadata"));
    Files.writeString(metadata.resolve("v1.metadata.json"), TableMetadataParser.toJson(empty));
    try (OpenTable open = tables.open(Settings.of(Map.of("table", folder.toString())))) {
      new DemoTable(open.table()).live(narrator);
    }
  }

  private void live(Narrator narrator) throws IOException, InterruptedException {
    DataFile first =
        data(
            order(1, "Ada", "open", "12.50"),
            order(2, "Grace", "open", "80.00"),
            order(3, "Edsger", "open", "7.25"));
    table.newFastAppend().appendFile(first).commit();
    narrator.committed(snapshot(), "1. Three orders are placed: a Parquet data file.");

    table.newRowDelta().addDeletes(positionDelete(first, 1)).commit();
    narrator.committed(snapshot(), "2. Order 2 is cancelled: a position delete.");

    DataFile second = data(order(1, "Ada", "paid", "12.50"), order(4, "Barbara", "open", "31.90"));
    table.newRowDelta().addDeletes(equalityDelete(1)).addRows(second).commit();
    narrator.committed(
        snapshot(), "3. Order 1 is paid and order 4 is placed: an upsert, by an equality delete.");

    table.updateProperties().set(TableProperties.FORMAT_VERSION, "3").commit();
    table
        .newRowDelta()
        .validateFromSnapshot(table.currentSnapshot().snapshotId())
        .addDeletes(vector(second, 1))
        .addRows(data(order(4, "Barbara", "open", "29.90")))
        .commit();
    narrator.committed(snapshot(), "4. Order 4 gets a discount: a deletion vector, in format v3.");
  }

  private long snapshot() {
    return table.currentSnapshot().snapshotId();
  }

  private static Record order(long id, String customer, String status, String amount) {
    return GenericRecord.create(SCHEMA)
        .copy(
            Map.of(
                "id", id,
                "customer", customer,
                "status", status,
                "amount", new BigDecimal(amount),
                "placed_at", OPENING.plusMinutes(id * 10)));
  }

  private GenericFileWriterFactory writers() {
    return new GenericFileWriterFactory.Builder(table)
        .equalityFieldIds(new int[] {1})
        .equalityDeleteRowSchema(SCHEMA.select("id"))
        .build();
  }

  private DataFile data(Record... rows) throws IOException {
    var writer = writers().newDataWriter(names.newOutputFile(), UNPARTITIONED, null);
    try (writer) {
      writer.write(List.of(rows));
    }
    return writer.toDataFile();
  }

  private DeleteFile positionDelete(DataFile file, long position) throws IOException {
    var writer = writers().newPositionDeleteWriter(names.newOutputFile(), UNPARTITIONED, null);
    try (writer) {
      writer.write(PositionDelete.<Record>create().set(file.location(), position));
    }
    return writer.toDeleteFile();
  }

  private DeleteFile equalityDelete(long id) throws IOException {
    var writer = writers().newEqualityDeleteWriter(names.newOutputFile(), UNPARTITIONED, null);
    try (writer) {
      writer.write(GenericRecord.create(SCHEMA.select("id")).copy("id", id));
    }
    return writer.toDeleteFile();
  }

  private DeleteFile vector(DataFile file, long position) throws IOException {
    OutputFileFactory puffin =
        OutputFileFactory.builderFor(table, 0, 0).format(FileFormat.PUFFIN).build();
    BaseDVFileWriter writer = new BaseDVFileWriter(puffin, _ -> null);
    try (writer) {
      writer.delete(file.location(), position, UNPARTITIONED, null);
    }
    return writer.result().deleteFiles().getFirst();
  }
}
