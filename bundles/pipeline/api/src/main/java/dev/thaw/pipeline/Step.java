package dev.thaw.pipeline;

import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.osgi.annotation.versioning.ConsumerType;

/**
 * Changes rows on their way to the sink. One thread uses it. It may see a row again after a
 * failure, and may be replaced between any two batches, so it keeps nothing that matters.
 */
@ConsumerType
public interface Step extends AutoCloseable {
  /** The schema of what {@link #apply} makes of rows with the schema {@code input}. */
  default RowSchema schema(RowSchema input) {
    return input;
  }

  /**
   * Decides on each row of a batch. If only one half of an update is kept, the engine makes it a
   * delete or an insert.
   *
   * @return one outcome for each row, in their order
   * @throws OutageException to have the step opened anew, after a backoff, and given the rows again
   */
  List<Outcome> apply(List<Row> rows) throws OutageException, InterruptedException;

  /** What {@link #apply} is waiting out at this moment, if anything. Thread-safe. */
  default Optional<String> trouble() {
    return Optional.empty();
  }

  /** What the status should say about the step. Thread-safe. */
  default Map<String, String> facts() {
    return Map.of();
  }

  /** Releases everything. Never fails. */
  @Override
  default void close() {}
}
