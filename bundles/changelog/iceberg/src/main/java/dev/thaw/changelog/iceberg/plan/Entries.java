package dev.thaw.changelog.iceberg.plan;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.util.ContentFileUtil;

/** The live files of one manifest, indexed when they are first searched. */
final class Entries {
  private final List<ContentFile<?>> files;
  private final Map<String, List<ContentFile<?>>> byLocation = new HashMap<>();
  private final Map<Partition, List<ContentFile<?>>> byPartition = new HashMap<>();
  private boolean indexed;

  Entries(List<ContentFile<?>> files) {
    this.files = files;
  }

  List<ContentFile<?>> files() {
    return files;
  }

  /** Finds the files in a scope, each once; with {@code global}, whatever their partition. */
  void find(Scope scope, boolean global, Consumer<ContentFile<?>> found) {
    index();
    if (scope.everywhere) {
      files.forEach(found);
      return;
    }
    each(byPartition, global ? byPartition.keySet() : scope.partitions, found);
    each(
        byLocation,
        scope.locations,
        file -> {
          if (file instanceof DeleteFile || !scope.partitions.contains(new Partition(file))) {
            found.accept(file);
          }
        });
  }

  /** Goes through the smaller of the two, so a small commit does not pay for a large manifest. */
  private static <K> void each(
      Map<K, List<ContentFile<?>>> index, Set<K> wanted, Consumer<ContentFile<?>> found) {
    for (K key : wanted.size() < index.size() ? wanted : index.keySet()) {
      if (wanted.contains(key)) {
        index.getOrDefault(key, List.of()).forEach(found);
      }
    }
  }

  private void index() {
    if (indexed) {
      return;
    }
    indexed = true;
    for (ContentFile<?> file : files) {
      String location =
          file instanceof DeleteFile delete
              ? ContentFileUtil.referencedDataFileLocation(delete)
              : file.location();
      if (location != null) {
        byLocation.computeIfAbsent(location, _ -> new ArrayList<>(1)).add(file);
      }
      if (location == null || !(file instanceof DeleteFile)) {
        byPartition.computeIfAbsent(new Partition(file), _ -> new ArrayList<>()).add(file);
      }
    }
  }
}
