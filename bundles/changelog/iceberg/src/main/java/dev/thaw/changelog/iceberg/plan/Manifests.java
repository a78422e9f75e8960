package dev.thaw.changelog.iceberg.plan;

import dev.thaw.deletes.TableFiles;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.ManifestFiles;
import org.apache.iceberg.ManifestReader;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.ManifestFileUtil;
import org.jspecify.annotations.Nullable;

/** Reads manifest lists and manifests, and keeps a manifest until it is dropped. Thread-safe. */
final class Manifests {
  private final FileIO io;
  private final Map<Integer, PartitionSpec> specs;
  private final Pruning pruning;
  private final Map<String, Entries> read = new ConcurrentHashMap<>();

  Manifests(FileIO io, Map<Integer, PartitionSpec> specs, Pruning pruning) {
    this.io = io;
    this.specs = specs;
    this.pruning = pruning;
  }

  /** The manifests of a snapshot that may hold live files of interest. */
  List<ManifestFile> of(@Nullable Snapshot snapshot) {
    if (snapshot == null) {
      return List.of();
    }
    try {
      return ManifestList.read(snapshot, io).stream().filter(pruning::keeps).toList();
    } catch (IOException | RuntimeException e) {
      throw TableFiles.unreadable("manifest list", "" + snapshot.manifestListLocation(), e);
    }
  }

  boolean isRead(ManifestFile manifest) {
    return read.containsKey(manifest.path());
  }

  Entries entries(ManifestFile manifest) {
    return read.computeIfAbsent(manifest.path(), _ -> new Entries(readFiles(manifest)));
  }

  void drop(ManifestFile manifest) {
    read.remove(manifest.path());
  }

  /** Whether a manifest's partition summaries leave room for a file in a scope. */
  boolean mayHold(ManifestFile manifest, Scope scope) {
    return scope.everywhere
        || isGlobal(manifest.partitionSpecId())
        || !pruning.hasSummaries(manifest)
        || ManifestFileUtil.canContainAny(
            manifest, () -> scope.reach.stream().map(Partition::tuple).iterator(), specs);
  }

  /** Whether equality deletes written under a spec apply to every partition. */
  boolean isGlobal(int specId) {
    PartitionSpec spec = specs.get(specId);
    return spec != null && spec.isUnpartitioned();
  }

  private List<ContentFile<?>> readFiles(ManifestFile manifest) {
    List<ContentFile<?>> files = new ArrayList<>();
    long entries = 0;
    try (ManifestReader<? extends ContentFile<?>> reader =
        manifest.content() == ManifestContent.DATA
            ? ManifestFiles.read(manifest, io, specs)
            : ManifestFiles.readDeleteManifest(manifest, io, specs)) {
      for (ContentFile<?> file : reader) {
        entries++;
        if (!(file instanceof DataFile data)) {
          files.add(file);
        } else if (pruning.keeps(data)) {
          files.add(pruning.slim(data));
        }
      }
      requireWhole(manifest, entries);
      return files;
    } catch (IOException | RuntimeException e) {
      throw TableFiles.unreadable("manifest", manifest.path(), e);
    }
  }

  /**
   * Avro takes a file that is cut short for one with fewer entries. Some writers' counts are absent
   * or off, so the store is asked for the length whenever they do not vouch for it.
   */
  private void requireWhole(ManifestFile manifest, long entries) throws IOException {
    Integer added = manifest.addedFilesCount();
    Integer existing = manifest.existingFilesCount();
    if (added == null || existing == null || entries != (long) added + existing) {
      long length = io.newInputFile(manifest.path()).getLength();
      if (length < manifest.length()) {
        throw new IOException(
            "it is truncated: %d of %d bytes".formatted(length, manifest.length()));
      }
    }
  }
}
