package dev.thaw.pipeline;

import dev.thaw.base.ThawException;
import org.jspecify.annotations.Nullable;

/** A failure that waiting may mend: a server that is away, a lock that is held, a full disk. */
public final class OutageException extends Exception {
  private static final long serialVersionUID = 1L;

  /** Reads "{@code what}: reason". Neither may hold a secret, since the status shows them. */
  public OutageException(String what, @Nullable Throwable cause) {
    super(cause == null ? what : what + ": " + ThawException.reason(cause), cause);
  }
}
