package dev.thaw.base;

import org.jspecify.annotations.Nullable;

/**
 * A failure whose message is all that a person needs: what could not be done, to what, and why.
 * Commands print it as one line. It never holds a secret.
 */
public class ThawException extends RuntimeException {
  private static final long serialVersionUID = 1L;
  private static final int DEEPEST_CAUSE = 32;

  public ThawException(String message) {
    super(message);
  }

  public ThawException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  /** A failure that reads "{@code what}: reason", or the cause itself if that is one already. */
  public static ThawException because(String what, Throwable cause) {
    return cause instanceof ThawException clear
        ? clear
        : new ThawException(what + ": " + reason(cause), cause);
  }

  /** One line on a failure: the outermost message of ours, else the innermost of anyone's. */
  public static String reason(Throwable failure) {
    String reason = null;
    Throwable cause = failure;
    for (int depth = 0; cause != null && depth < DEEPEST_CAUSE; depth++) {
      String message = cause.getMessage();
      if (message != null && !message.isBlank()) {
        reason = message;
      }
      cause = cause instanceof ThawException ? null : cause.getCause();
    }
    return reason == null
        ? failure.getClass().getSimpleName()
        : reason.strip().lines().findFirst().orElseThrow();
  }
}
