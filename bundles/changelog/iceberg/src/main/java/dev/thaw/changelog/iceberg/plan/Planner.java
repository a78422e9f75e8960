package dev.thaw.changelog.iceberg.plan;

import dev.thaw.changelog.iceberg.work.Workers;
import dev.thaw.deletes.FileId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.ManifestContent;
import org.apache.iceberg.ManifestFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/**
 * The plan step. The manifests that differ say which files came and went; the others are read only
 * where those files' partitions lead, and then kept, so a commit costs by its own size. One thread
 * uses it.
 */
public final class Planner {
  /** Steps whose manifests are fetched together. */
  private static final int STEPS_AT_ONCE = 16;

  private static final int SMALL_MANIFEST_BYTES = 64 << 10;

  private record Difference(List<ManifestFile> dropped, List<ManifestFile> added) {}

  private final Manifests manifests;
  private final Workers workers;
  private @Nullable Snapshot last;
  private List<ManifestFile> lastList = List.of();

  /** Plans for the rows that may pass {@code filter}, whose names are those of {@code schema}. */
  public Planner(
      TableMetadata table, FileIO io, Schema schema, Expression filter, Workers workers) {
    this.manifests = new Manifests(io, table.specsById(), new Pruning(table, schema, filter));
    this.workers = workers;
  }

  /** Plans steps that each start where the one before ends. */
  public Window plan(List<Step> steps) throws InterruptedException {
    Stays<DataFile> data = new Stays<>(DataFile.class);
    Stays<DeleteFile> deletes = new Stays<>(DeleteFile.class);
    BitSet silent = new BitSet();
    for (int first = 0; first < steps.size(); first += STEPS_AT_ONCE) {
      int step = first;
      List<Step> some = steps.subList(first, Math.min(steps.size(), first + STEPS_AT_ONCE));
      for (Difference difference : differences(some)) {
        List<Entries> dropped = entries(difference.dropped());
        List<Entries> added = entries(difference.added());
        data.apply(step, dropped, added);
        deletes.apply(step, dropped, added);
        difference.dropped().forEach(manifests::drop);
        silent.set(step, steps.get(step).isSilent());
        step++;
      }
    }
    List<FileId> gone =
        Stream.concat(data.all().stream(), deletes.all().stream())
            .filter(file -> file.removedBy() != Live.NEVER)
            .map(Live::id)
            .toList();
    return new Window(steps.size(), silent, tasks(data, deletes, silent), gone);
  }

  private List<Difference> differences(List<Step> steps) throws InterruptedException {
    List<Step> wanted = new ArrayList<>(steps);
    boolean known = Objects.equals(last, steps.getFirst().from());
    if (!known) {
      wanted.addFirst(new Step(null, steps.getFirst().from()));
    }
    List<Difference> differences = new ArrayList<>();
    for (List<ManifestFile> list : workers.map(wanted, step -> manifests.of(step.to()))) {
      if (known) {
        differences.add(new Difference(without(lastList, list), without(list, lastList)));
      }
      known = true;
      lastList = list;
    }
    last = steps.getLast().to();
    // Reading ahead is for the many small manifests; a rewritten one is read in its turn.
    var _ =
        entries(
            differences.stream()
                .flatMap(difference -> difference.added().stream())
                .filter(manifest -> manifest.length() < SMALL_MANIFEST_BYTES)
                .toList());
    return differences;
  }

  private static List<ManifestFile> without(List<ManifestFile> these, List<ManifestFile> those) {
    Map<String, Integer> copies = HashMap.newHashMap(those.size());
    those.forEach(manifest -> copies.merge(manifest.path(), 1, Integer::sum));
    List<ManifestFile> rest = new ArrayList<>();
    for (ManifestFile manifest : these) {
      if (copies.merge(manifest.path(), -1, Integer::sum) < 0) {
        rest.add(manifest);
      }
    }
    return rest;
  }

  private List<Entries> entries(List<ManifestFile> wanted) throws InterruptedException {
    workers.forEach(
        wanted.stream().filter(manifest -> !manifests.isRead(manifest)).toList(),
        manifests::entries);
    return wanted.stream().map(manifests::entries).toList();
  }

  private List<FileTask> tasks(Stays<DataFile> data, Stays<DeleteFile> deletes, BitSet silent)
      throws InterruptedException {
    Scope hit = new Scope();
    for (Live<DeleteFile> delete : deletes.all()) {
      if (Window.changes(delete, silent)) {
        widen(hit, delete.file());
      }
    }
    addPresent(ManifestContent.DATA, hit, data);

    Scope affected = new Scope();
    List<Live<DataFile>> files = new ArrayList<>();
    for (Live<DataFile> file : data.all()) {
      Partition partition = new Partition(file.file());
      if (Window.changes(file, silent) || hit.holds(file.id().location(), partition)) {
        files.add(file);
        affected.addLocation(file.id().location(), partition);
        affected.addPartition(partition);
      }
    }
    addPresent(ManifestContent.DELETES, affected, deletes);

    DeleteIndex index = new DeleteIndex(manifests::isGlobal);
    deletes.all().forEach(delete -> index.add(delete, Window.changes(delete, silent)));
    files.sort(
        Comparator.comparing((Live<DataFile> file) -> file.id().location())
            .thenComparingLong(file -> file.id().sequence()));
    return files.stream().map(index::task).toList();
  }

  /** Adds the data files that a delete file may apply to. */
  private void widen(Scope scope, DeleteFile delete) {
    String location = ContentFileUtil.referencedDataFileLocation(delete);
    if (location != null) {
      scope.addLocation(location, new Partition(delete));
    } else if (delete.content() == FileContent.EQUALITY_DELETES
        && manifests.isGlobal(delete.specId())) {
      scope.everywhere = true;
    } else {
      scope.addPartition(new Partition(delete));
    }
  }

  private void addPresent(ManifestContent content, Scope scope, Stays<?> stays)
      throws InterruptedException {
    if (scope.isEmpty()) {
      return;
    }
    List<ManifestFile> searched =
        lastList.stream()
            .filter(manifest -> manifest.content() == content)
            .filter(manifest -> manifests.isRead(manifest) || manifests.mayHold(manifest, scope))
            .toList();
    List<Entries> entries = entries(searched);
    for (int i = 0; i < searched.size(); i++) {
      boolean global =
          content == ManifestContent.DELETES
              && manifests.isGlobal(searched.get(i).partitionSpecId());
      entries.get(i).find(scope, global, stays::addPresent);
    }
  }
}
