package dev.thaw.shell.verify;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Comparators;
import org.apache.iceberg.types.Types;

/**
 * A snapshot's equality deletes on UUID columns. Iceberg's planner loses some: Parquet writes the
 * bounds of UUIDs in unsigned order, and the planner compares them as signed.
 */
record UuidDeletes(Table table, List<DeleteFile> files) {
  static UuidDeletes of(Table table, Snapshot snapshot) throws IOException {
    List<DeleteFile> files = new ArrayList<>();
    for (ManifestFile manifest : snapshot.deleteManifests(table.io())) {
      try (var entries = ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())) {
        for (DeleteFile file : entries) {
          if (file.content() == FileContent.EQUALITY_DELETES
              && file.equalityFieldIds().stream().anyMatch(id -> isUuid(table, id))) {
            files.add(file);
          }
        }
      }
    }
    return new UuidDeletes(table, files);
  }

  /** The deletes that the planner found for a file, and those that it should have. */
  List<DeleteFile> complete(FileScanTask task) {
    Map<String, DeleteFile> all = new LinkedHashMap<>();
    task.deletes().forEach(file -> all.put(file.location(), file));
    files.stream()
        .filter(file -> applies(file, task.file()))
        .forEach(file -> all.put(file.location(), file));
    return List.copyOf(all.values());
  }

  private boolean applies(DeleteFile deletes, DataFile data) {
    PartitionSpec spec = requireNonNull(table.specs().get(deletes.specId()));
    return data.dataSequenceNumber() < deletes.dataSequenceNumber()
        && (spec.isUnpartitioned()
            || (data.specId() == spec.specId()
                && Comparators.forType(spec.partitionType())
                        .compare(data.partition(), deletes.partition())
                    == 0));
  }

  private static boolean isUuid(Table table, int fieldId) {
    return table.schemas().values().stream()
        .anyMatch(schema -> schema.findType(fieldId) instanceof Types.UUIDType);
  }
}
