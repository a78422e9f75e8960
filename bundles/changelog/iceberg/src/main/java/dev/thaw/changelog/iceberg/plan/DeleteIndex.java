package dev.thaw.changelog.iceberg.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.apache.iceberg.util.ContentFileUtil;

/** A window's delete files, by the data files that the format's rules let them apply to. */
final class DeleteIndex {
  private final IntPredicate isGlobal;
  private final Map<String, List<Live<DeleteFile>>> byLocation = new HashMap<>();
  private final Map<Partition, List<Live<DeleteFile>>> byPartition = new HashMap<>();
  private final Map<Partition, Map<List<Integer>, EqualityGroup>> equality = new HashMap<>();
  private final Map<List<Integer>, EqualityGroup> global = new HashMap<>();

  DeleteIndex(IntPredicate isGlobal) {
    this.isGlobal = isGlobal;
  }

  void add(Live<DeleteFile> delete, boolean changes) {
    DeleteFile file = delete.file();
    String location = ContentFileUtil.referencedDataFileLocation(file);
    if (file.content() == FileContent.EQUALITY_DELETES) {
      Map<List<Integer>, EqualityGroup> groups =
          isGlobal.test(file.specId())
              ? global
              : equality.computeIfAbsent(new Partition(file), _ -> new HashMap<>());
      groups
          .computeIfAbsent(file.equalityFieldIds(), _ -> new EqualityGroup())
          .add(delete, changes);
    } else if (location != null) {
      byLocation.computeIfAbsent(location, _ -> new ArrayList<>()).add(delete);
    } else {
      byPartition.computeIfAbsent(new Partition(file), _ -> new ArrayList<>()).add(delete);
    }
  }

  /** Position deletes apply to data of their own sequence number too; equality deletes do not. */
  FileTask task(Live<DataFile> data) {
    Partition partition = new Partition(data.file());
    long sequence = data.id().sequence();
    List<Live<DeleteFile>> positional =
        new ArrayList<>(byLocation.getOrDefault(data.id().location(), List.of()));
    positional.addAll(byPartition.getOrDefault(partition, List.of()));
    positional.removeIf(delete -> delete.id().sequence() < sequence || !delete.meets(data));
    List<EqualityGroup> groups = new ArrayList<>(global.values());
    groups.addAll(equality.getOrDefault(partition, Map.of()).values());
    groups.removeIf(group -> group.highestSequence() <= sequence);
    return new FileTask(data, positional, groups);
  }
}
