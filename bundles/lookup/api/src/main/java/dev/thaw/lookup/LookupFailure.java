package dev.thaw.lookup;

import dev.thaw.base.ThawException;
import org.jspecify.annotations.Nullable;

/** Why a lookup has no answer. Its cause is the store's last failure, if there was one. */
public final class LookupFailure extends ThawException {
  private static final long serialVersionUID = 1L;

  /** Whose fault it is, which tells a caller what to do. */
  public enum Kind {
    /** The key is at fault, as "abc" for a number, or its row is. Other keys are fine. */
    BAD_KEY,
    /** The store will go on saying no: a missing table or column, a denied permission. */
    REFUSED,
    /** The store was away until the deadline. A later lookup may succeed. */
    UNAVAILABLE,
    /** The lookup was closed. */
    CLOSED
  }

  private final Kind kind;
  private final int attempts;

  public LookupFailure(Kind kind, String message, int attempts, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
    this.attempts = attempts;
  }

  public static LookupFailure closed(String store) {
    return new LookupFailure(Kind.CLOSED, "The " + store + " lookup is closed.", 0, null);
  }

  public Kind kind() {
    return kind;
  }

  public int attempts() {
    return attempts;
  }
}
