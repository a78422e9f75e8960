package dev.thaw.shell.changelog;

import dev.thaw.base.ThawException;
import dev.thaw.changelog.OpenTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotChanges;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotSummary;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;
import org.jspecify.annotations.Nullable;

/** A commit as {@code history} shows it. */
final class PastCommit {
  static final List<String> HEADER =
      List.of("snapshot_id", "committed_at", "operation", "data files", "delete files", "refs");

  private record File(boolean added, String kind, long records, String location) {}

  private final Snapshot snapshot;
  private final List<String> refs;
  private final boolean namesFiles;
  private final @Nullable List<File> files;

  private PastCommit(OpenTable table, Snapshot snapshot, boolean namesFiles) {
    this.snapshot = snapshot;
    this.namesFiles = namesFiles;
    refs =
        table.metadata().refs().entrySet().stream()
            .filter(ref -> ref.getValue().snapshotId() == snapshot.snapshotId())
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    // A summary is optional, and leaves out its zeros: only one with totals can be taken as whole.
    Map<String, String> summary = snapshot.summary();
    boolean counted = summary != null && summary.containsKey(SnapshotSummary.TOTAL_DATA_FILES_PROP);
    files = namesFiles || !counted ? files(table, snapshot) : null;
  }

  /** The commits of a branch that are kept, oldest first. */
  static List<PastCommit> of(OpenTable table, String branch, boolean namesFiles) {
    TableMetadata metadata = table.metadata();
    if (branch.equals(SnapshotRef.MAIN_BRANCH) && metadata.currentSnapshot() == null) {
      return List.of();
    }
    long head = table.snapshot(metadata.ref(branch) == null ? "now" : branch, branch).snapshotId();
    List<PastCommit> commits = new ArrayList<>();
    for (Snapshot snapshot : SnapshotUtil.ancestorsOf(head, metadata::snapshot)) {
      commits.add(new PastCommit(table, snapshot, namesFiles));
    }
    return commits.reversed();
  }

  private static List<File> files(OpenTable table, Snapshot snapshot) {
    try {
      SnapshotChanges changes =
          SnapshotChanges.builderFor(table.table()).snapshot(snapshot).build();
      List<File> files = new ArrayList<>();
      changes.addedDataFiles().forEach(file -> files.add(describe(true, file)));
      changes.addedDeleteFiles().forEach(file -> files.add(describe(true, file)));
      changes.removedDataFiles().forEach(file -> files.add(describe(false, file)));
      changes.removedDeleteFiles().forEach(file -> files.add(describe(false, file)));
      return files;
    } catch (RuntimeException e) {
      throw ThawException.because("Cannot list the files of snapshot " + snapshot.snapshotId(), e);
    }
  }

  private static File describe(boolean added, ContentFile<?> file) {
    String kind = file.format() == FileFormat.PUFFIN ? "deletion_vector" : file.content().name();
    return new File(added, kind.toLowerCase(Locale.ROOT), file.recordCount(), file.location());
  }

  private long count(boolean added, boolean data) {
    if (files != null) {
      return files.stream()
          .filter(f -> f.added() == added && f.kind().equals("data") == data)
          .count();
    }
    String ofData = added ? SnapshotSummary.ADDED_FILES_PROP : SnapshotSummary.DELETED_FILES_PROP;
    String ofDeletes =
        added ? SnapshotSummary.ADDED_DELETE_FILES_PROP : SnapshotSummary.REMOVED_DELETE_FILES_PROP;
    return Long.parseLong(snapshot.summary().getOrDefault(data ? ofData : ofDeletes, "0"));
  }

  private String balance(boolean data) {
    long added = count(true, data);
    long removed = count(false, data);
    return ((added > 0 ? "+" + added : "") + (removed > 0 ? " -" + removed : "")).strip();
  }

  /** Its values under {@link #HEADER}. */
  List<Object> cells() {
    return Arrays.asList(
        Long.toString(snapshot.snapshotId()),
        Instant.ofEpochMilli(snapshot.timestampMillis()),
        Objects.toString(snapshot.operation(), ""),
        balance(true),
        balance(false),
        String.join(", ", refs));
  }

  List<String> fileLines() {
    return Objects.requireNonNull(files).stream()
        .map(f ->
            "  %s %-16s %9d  %s"
                .formatted(f.added() ? "+" : "-", f.kind(), f.records(), f.location()))
        .toList();
  }

  Map<String, @Nullable Object> toJson() {
    Map<String, @Nullable Object> json = new LinkedHashMap<>();
    json.put("snapshot_id", Long.toString(snapshot.snapshotId()));
    json.put("parent_id", snapshot.parentId() == null ? null : snapshot.parentId().toString());
    json.put("committed_at", Instant.ofEpochMilli(snapshot.timestampMillis()));
    json.put("operation", snapshot.operation());
    json.put("added_data_files", count(true, true));
    json.put("removed_data_files", count(false, true));
    json.put("added_delete_files", count(true, false));
    json.put("removed_delete_files", count(false, false));
    json.put("refs", refs);
    if (namesFiles) {
      json.put("files", Objects.requireNonNull(files).stream().map(PastCommit::toJson).toList());
    }
    return json;
  }

  private static Map<String, Object> toJson(File file) {
    Map<String, Object> json = new LinkedHashMap<>();
    json.put("change", file.added() ? "added" : "removed");
    json.put("kind", file.kind());
    json.put("records", file.records());
    json.put("location", file.location());
    return json;
  }
}
