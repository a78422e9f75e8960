package dev.thaw.firehose;

/** The answer to {@link Firehose#read}: a batch, or why there is none. */
public sealed interface Read permits Batch, Read.Nothing {
  /** Why there is no batch. */
  enum Nothing implements Read {
    /** The stream is open, and nothing came in time. */
    IDLE,
    /** The source has given all that it has. Only this completes a run. */
    ENDED,
    /** The stream was closed before its end, and its buffer is drained. */
    CLOSED
  }
}
