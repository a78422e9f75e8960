package dev.thaw.firehose.files;

import java.io.IOException;

/** A file no longer holds what was read from it. */
final class ChangedException extends IOException {
  private static final long serialVersionUID = 1L;

  ChangedException() {
    super("it has changed since it was read up to there. Restore it, or start anew");
  }
}
