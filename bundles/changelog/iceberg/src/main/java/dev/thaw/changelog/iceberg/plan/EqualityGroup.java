package dev.thaw.changelog.iceberg.plan;

import dev.thaw.deletes.FileId;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.DeleteFile;

/** A window's equality delete files of one partition, or of all, that match on the same columns. */
public final class EqualityGroup implements Serializable {
  private static final long serialVersionUID = 1L;

  private final List<Live<DeleteFile>> all = new ArrayList<>();
  private final List<Live<DeleteFile>> changed = new ArrayList<>();
  private final Map<FileId, List<Live<DeleteFile>>> byId = new HashMap<>();
  private long highestSequence;

  public void add(Live<DeleteFile> delete, boolean changes) {
    all.add(delete);
    if (changes) {
      changed.add(delete);
    }
    byId.computeIfAbsent(delete.id(), _ -> new ArrayList<>(1)).add(delete);
    highestSequence = Math.max(highestSequence, delete.id().sequence());
  }

  public List<Live<DeleteFile>> all() {
    return all;
  }

  /** Those that a step adds or removes, other than a silent one. */
  public List<Live<DeleteFile>> changed() {
    return changed;
  }

  /** Each stay of a file in the table; none if it is not of this group. */
  public List<Live<DeleteFile>> stays(FileId id) {
    return byId.getOrDefault(id, List.of());
  }

  public long highestSequence() {
    return highestSequence;
  }
}
