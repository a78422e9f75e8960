package dev.thaw.runtime.flink.source;

import java.util.List;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * What the enumerator and the readers tell each other. Work goes as an event, since Flink would
 * keep an assigned split until a checkpoint, and in it.
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over, never compared.
final class Events {
  private Events() {}

  /** A reader has started, with the positions that it was restored with. */
  record Started(List<Position> restored) implements SourceEvent {}

  /** One of a window's {@code splits}. Windows before the {@code oldest} are read to the end. */
  record Work(long window, long oldest, boolean direct, int splits, byte[] split)
      implements SourceEvent {}

  /** A reader has sent on all the rows of its split. */
  record Finished(long window) implements SourceEvent {}

  /** Files have left the table. */
  record Gone(byte[] files) implements SourceEvent {}
}
