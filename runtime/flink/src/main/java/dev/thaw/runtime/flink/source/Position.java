package dev.thaw.runtime.flink.source;

import java.io.Serializable;
import org.apache.flink.api.connector.source.SourceSplit;

/**
 * A reader's split in a checkpoint: how far it got in one file of a direct window.
 *
 * @param checkpoint the one that it is in, which tells the enumerator what the job went back to
 * @param next the first position that was not sent on
 */
record Position(long checkpoint, long window, String file, int next)
    implements SourceSplit, Serializable {
  static final Versioned<Position> SERIALIZER =
      new Versioned<>(
          (position, out) -> {
            out.writeLong(position.checkpoint);
            out.writeLong(position.window);
            out.writeUTF(position.file);
            out.writeInt(position.next);
          },
          in -> new Position(in.readLong(), in.readLong(), in.readUTF(), in.readInt()));

  /** The one that every reader has, whether or not it is in a file. */
  static Position of(long checkpoint) {
    return new Position(checkpoint, -1, "", 0);
  }

  @Override
  public String splitId() {
    return window + "/" + file;
  }
}
