package dev.thaw.changelog.iceberg.plan;

import dev.thaw.deletes.FileId;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/**
 * The plan for some consecutive steps.
 *
 * @param silent the steps that change no row, whatever files they add and remove
 * @param tasks in the order of their files' locations
 * @param gone the files that have left the table by the window's end
 */
public record Window(int steps, BitSet silent, List<FileTask> tasks, List<FileId> gone)
    implements Serializable {
  /** Whether a step that is not silent adds or removes a file. */
  public boolean changes(Live<?> file) {
    return changes(file, silent);
  }

  static boolean changes(Live<?> file, BitSet silent) {
    return (file.addedBy() >= 0 && !silent.get(file.addedBy()))
        || (file.removedBy() != Live.NEVER && !silent.get(file.removedBy()));
  }
}
