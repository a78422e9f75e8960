package dev.thaw.pipeline;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * A snapshot of a pipeline. It holds no secret, and no object of a provider's.
 *
 * @param reason why it is in its state, such as "waiting for a sink named kafka"; may be empty
 * @param position the last checkpoint, as a person would name it
 * @param checkpointed when that checkpoint was stored
 * @param lag how long ago the oldest change that is read but not stored was made; zero if none
 * @param rowsPerSecond the rows stored, over the last few seconds
 * @param lastError the latest failure, even if the pipeline has got over it
 * @param revision the {@code revision} setting of the definition that is in force; may be empty
 * @param refused the last definition that the running pipeline could not change over to
 * @param facts what its parts report, under keys such as {@code source.commits}
 */
public record PipelineStatus(
    String name,
    State state,
    String reason,
    Optional<String> position,
    Optional<Instant> checkpointed,
    Duration lag,
    double rowsPerSecond,
    Counts counts,
    Optional<String> lastError,
    String revision,
    Optional<Refusal> refused,
    Map<String, String> facts) {

  /** Why the definition with a revision was not taken up. */
  public record Refusal(String revision, String reason) {}

  /** What a pipeline is doing. */
  public enum State {
    STARTING,
    RUNNING,
    /** A service that it needs is absent. */
    WAITING,
    /** Something that it needs is away, and is being tried again. */
    RETRYING,
    /** The source has ended, and all of it is stored. */
    FINISHED,
    STOPPED,
    FAILED;

    /** Whether nothing more will happen. */
    public boolean isOver() {
      return this == FINISHED || this == STOPPED || this == FAILED;
    }
  }

  /**
   * Totals since the pipeline was started.
   *
   * @param read records taken from the source, with those taken again after a failure
   * @param written rows that the sink has committed
   * @param dropped rows that steps left out
   * @param swaps how often a part gave way to another provider, or the configuration changed
   */
  public record Counts(
      long read,
      long written,
      long dropped,
      long deadLetters,
      long checkpoints,
      long retries,
      long swaps) {}
}
