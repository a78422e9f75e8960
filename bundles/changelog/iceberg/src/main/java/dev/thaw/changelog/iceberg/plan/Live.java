package dev.thaw.changelog.iceberg.plan;

import dev.thaw.deletes.FileId;
import java.io.Serializable;
import org.apache.iceberg.ContentFile;

/**
 * A file, and when it is in the table. A window's steps count from 0, and step {@code i} leads from
 * state {@code i} to state {@code i + 1}.
 */
public final class Live<F extends ContentFile<?>> implements Serializable {
  private static final long serialVersionUID = 1L;

  public static final int NEVER = Integer.MAX_VALUE;

  private final F file;
  private final FileId id;
  private final int addedBy;
  private int removedBy = NEVER;

  /** A file that the step {@code addedBy} adds, or -1 for one that is there from the start. */
  public Live(F file, int addedBy) {
    this.file = file;
    this.id = FileId.of(file);
    this.addedBy = addedBy;
  }

  public F file() {
    return file;
  }

  public FileId id() {
    return id;
  }

  public int addedBy() {
    return addedBy;
  }

  /** The step that removes it, or {@link #NEVER}. */
  public int removedBy() {
    return removedBy;
  }

  public void remove(int step) {
    removedBy = step;
  }

  public boolean isIn(int state) {
    return addedBy < state && state <= removedBy;
  }

  /** Whether some state has both files. */
  public boolean meets(Live<?> other) {
    return Math.max(addedBy, other.addedBy) < Math.min(removedBy, other.removedBy);
  }
}
