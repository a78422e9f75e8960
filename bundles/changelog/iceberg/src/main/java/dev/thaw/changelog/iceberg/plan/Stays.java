package dev.thaw.changelog.iceberg.plan;

import dev.thaw.deletes.FileId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.ContentFile;
import org.jspecify.annotations.Nullable;

/**
 * The files that come or go within a window, and when. A table may list one file twice, and then
 * has its rows twice, so each listing is a stay of its own.
 */
final class Stays<F extends ContentFile<?>> {
  private final Class<F> kind;
  private final List<Live<F>> all = new ArrayList<>();
  private final Map<FileId, List<Live<F>>> open = new HashMap<>();

  Stays(Class<F> kind) {
    this.kind = kind;
  }

  /**
   * Takes in one step: the live files of the manifests that it drops, and of those that it adds.
   */
  void apply(int step, List<Entries> dropped, List<Entries> added) {
    Map<FileId, List<F>> leaving = new LinkedHashMap<>();
    for (F file : files(dropped)) {
      leaving.computeIfAbsent(FileId.of(file), _ -> new ArrayList<>(1)).add(file);
    }
    for (F file : files(added)) {
      List<F> moved = leaving.get(FileId.of(file));
      if (moved == null || moved.isEmpty()) {
        Live<F> stay = new Live<>(file, step);
        all.add(stay);
        open.computeIfAbsent(stay.id(), _ -> new ArrayList<>(1)).add(stay);
      } else {
        moved.removeLast();
      }
    }
    leaving.forEach((id, files) -> files.forEach(file -> end(id, file, step)));
  }

  private void end(FileId id, F file, int step) {
    Live<F> stay = takeOpen(id);
    if (stay == null) {
      stay = new Live<>(file, -1);
      all.add(stay);
    }
    stay.remove(step);
  }

  /**
   * Takes in a file of the window's last state. One that no step added has been there all along.
   */
  void addPresent(ContentFile<?> file) {
    if (takeOpen(FileId.of(file)) == null) {
      all.add(new Live<>(kind.cast(file), -1));
    }
  }

  List<Live<F>> all() {
    return all;
  }

  private @Nullable Live<F> takeOpen(FileId id) {
    List<Live<F>> stays = open.get(id);
    return stays == null || stays.isEmpty() ? null : stays.removeLast();
  }

  private List<F> files(List<Entries> manifests) {
    return manifests.stream()
        .flatMap(entries -> entries.files().stream())
        .filter(kind::isInstance)
        .map(kind::cast)
        .toList();
  }
}
