package dev.thaw.itest.tables;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.Record;
import org.jspecify.annotations.Nullable;

/**
 * What was written to each file, and the format's rules for which deletes hide which rows. It reads
 * manifests, and no data or delete file.
 */
final class Model {
  /** A row where it is stored, in the schema that it was written in. */
  record Stored(DataFile file, long position, Record row) {}

  /** The live files of a snapshot, each list in the order of writing. */
  record LiveFiles(List<DataFile> data, List<DeleteFile> deletes) {}

  private final Table table;
  private final Map<String, List<Record>> rows = new HashMap<>();
  private final Map<String, Predicate<Stored>> hidden = new HashMap<>();
  private final Map<Long, LiveFiles> snapshots = new HashMap<>();

  Model(Table table) {
    this.table = table;
  }

  void wrote(DataFile file, List<Record> content) {
    rows.put(file.location(), content);
  }

  void wrote(DeleteFile file, Predicate<Stored> matches) {
    hidden.put(id(file), matches);
  }

  /** Remembers a snapshot from the first call on, so also after it has expired. */
  LiveFiles files(@Nullable Long snapshotId) {
    if (snapshotId == null) {
      return new LiveFiles(List.of(), List.of());
    }
    return snapshots.computeIfAbsent(snapshotId, id -> read(table.snapshot(id)));
  }

  /** All the rows of a data file, deleted or not. */
  List<Stored> stored(DataFile file) {
    List<Stored> stored = new ArrayList<>();
    for (Record row : requireNonNull(rows.get(file.location()))) {
      stored.add(new Stored(file, stored.size(), row));
    }
    return stored;
  }

  /** The rows of a data file that none of the deletes hides. */
  List<Stored> live(DataFile file, List<DeleteFile> deletes) {
    List<Predicate<Stored>> applying =
        deletes.stream()
            .filter(delete -> applies(delete, file))
            .map(delete -> requireNonNull(hidden.get(id(delete))))
            .toList();
    return stored(file).stream()
        .filter(row -> applying.stream().noneMatch(hides -> hides.test(row)))
        .toList();
  }

  /** The positions that position deletes and vectors hide in a data file. */
  Set<Long> deletedPositions(DataFile file, List<DeleteFile> deletes) {
    Set<Long> positions = new HashSet<>();
    stored(file).forEach(row -> positions.add(row.position()));
    live(file, deletes.stream().filter(d -> d.content() == FileContent.POSITION_DELETES).toList())
        .forEach(row -> positions.remove(row.position()));
    return positions;
  }

  private boolean applies(DeleteFile delete, DataFile file) {
    if (delete.content() == FileContent.POSITION_DELETES) {
      return file.dataSequenceNumber() <= delete.dataSequenceNumber();
    }
    Partition scope = Partition.of(delete, table);
    return file.dataSequenceNumber() < delete.dataSequenceNumber()
        && (scope.spec(table).isUnpartitioned() || scope.equals(Partition.of(file, table)));
  }

  private LiveFiles read(Snapshot snapshot) {
    return new LiveFiles(
        read(
            snapshot.dataManifests(table.io()),
            manifest -> ManifestFiles.read(manifest, table.io(), table.specs())),
        read(
            snapshot.deleteManifests(table.io()),
            manifest -> ManifestFiles.readDeleteManifest(manifest, table.io(), table.specs())));
  }

  private static <F extends ContentFile<F>> List<F> read(
      List<ManifestFile> manifests, Function<ManifestFile, ManifestReader<F>> open) {
    List<F> files = new ArrayList<>();
    for (ManifestFile manifest : manifests) {
      try (ManifestReader<F> reader = open.apply(manifest)) {
        reader.forEach(files::add);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    files.sort(
        Comparator.<F, Long>comparing(ContentFile::dataSequenceNumber)
            .thenComparing(ContentFile::location));
    return List.copyOf(files);
  }

  private static String id(DeleteFile file) {
    return file.location() + "@" + file.contentOffset();
  }
}
