package dev.thaw.deletes;

import java.io.Serializable;
import org.apache.iceberg.ContentFile;
import org.apache.iceberg.DeleteFile;

/**
 * What tells one entry of a table from another. Deletion vectors share a file and differ by offset;
 * a file that is committed again has a new sequence number, and other deletes apply to it.
 */
public record FileId(String location, long offset, long sequence) implements Serializable {
  public static FileId of(ContentFile<?> file) {
    Long offset = file instanceof DeleteFile delete ? delete.contentOffset() : null;
    return new FileId(file.location(), offset == null ? -1 : offset, sequence(file));
  }

  /** A file's data sequence number; 0 in format version 1. */
  public static long sequence(ContentFile<?> file) {
    Long sequence = file.dataSequenceNumber();
    return sequence == null ? 0 : sequence;
  }

  // A record's own methods are linked at run time, which a short process would notice.
  @Override
  public boolean equals(Object other) {
    return other instanceof FileId id
        && offset == id.offset
        && sequence == id.sequence
        && location.equals(id.location);
  }

  @Override
  public int hashCode() {
    return 31 * location.hashCode() + Long.hashCode(offset);
  }
}
