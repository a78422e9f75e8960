package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.net.http.HttpTimeoutException;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A source could not be opened or read. */
final class SourceFailure extends ThawException {
  private static final long serialVersionUID = 1L;
  private static final int DEEPEST_CAUSE = 32;

  /** A failure at the checkpoint called {@code resuming}, or anywhere else if that is null. */
  SourceFailure(Throwable cause, @Nullable String resuming) {
    super(message(cause, resuming), cause);
  }

  /** Whether the network is to blame, and so waiting may help. */
  static boolean isOutage(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
        .limit(DEEPEST_CAUSE)
        .anyMatch(cause ->
            cause instanceof SocketException
                || cause instanceof SocketTimeoutException
                || cause instanceof HttpTimeoutException
                || cause instanceof UnknownHostException);
  }

  private static String message(Throwable cause, @Nullable String resuming) {
    String reason = reason(because("Cannot read the source", cause));
    if (resuming == null) {
      // A follower's position can expire under it.
      return reason.contains("has expired") ? reason + " " + Checkpoint.WAY_ON : reason;
    }
    return isOutage(cause)
        ? reason
        : "Cannot resume at %s: %s%s %s"
            .formatted(resuming, reason, reason.matches(".*[.?]") ? "" : ".", Checkpoint.WAY_ON);
  }
}
