package dev.thaw.pipeline;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Place;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * A row that a destination will never take: it holds a NUL, breaks a constraint, is too large. The
 * engine stops, or makes a dead letter of the row and writes the others. The message is the cause
 * alone; the engine adds the place.
 */
public final class RejectedException extends Exception {
  private static final long serialVersionUID = 1L;

  /** A record of the source, known by where it stands and what it says. */
  public record Culprit(Place place, String raw) {
    public static Culprit of(Batch batch, int index) {
      return new Culprit(batch.origins().place(index), batch.origins().raw(index));
    }
  }

  private final int index;
  private final transient @Nullable Culprit late;

  private RejectedException(String reason, int index, @Nullable Culprit late) {
    super(reason, null, false, false);
    this.index = index;
    this.late = late;
  }

  /**
   * Rejects a row of the batch being written. No row of that batch has taken effect, and the
   * transaction is as it was before the call.
   */
  public static RejectedException at(int index, String reason) {
    return new RejectedException(reason, index, null);
  }

  /** Like {@link #at} when the row is not known: the engine finds it by halving the batch. */
  public static RejectedException somewhere(String reason) {
    return new RejectedException(reason, -1, null);
  }

  /**
   * Rejects a row of any batch of the open transaction, which is lost with it. The engine opens
   * another sink and replays the transaction without the row, so this is the slow way.
   */
  public static RejectedException late(Batch batch, int index, String reason) {
    return new RejectedException(reason, index, Culprit.of(batch, index));
  }

  /** The row's place in its batch, if known. */
  public OptionalInt index() {
    return index < 0 ? OptionalInt.empty() : OptionalInt.of(index);
  }

  /** The record, if the rejection is {@link #late}. */
  public Optional<Culprit> lateCulprit() {
    return Optional.ofNullable(late);
  }
}
