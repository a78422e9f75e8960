package dev.thaw.operations;

import dev.thaw.pipeline.PipelineStatus;

/** A {@link PipelineStatus} in the types that JMX can carry. Absent text is empty. */
public record PipelineFigures(
    PipelineStatus.State state,
    String reason,
    String position,
    double lagSeconds,
    double rowsPerSecond,
    long rowsRead,
    long rowsWritten,
    long rowsDropped,
    long deadLetters,
    long checkpoints,
    long retries,
    long swaps,
    String lastError) {

  static PipelineFigures of(PipelineStatus status) {
    PipelineStatus.Counts counts = status.counts();
    return new PipelineFigures(
        status.state(),
        status.reason(),
        status.position().orElse(""),
        status.lag().toMillis() / 1e3,
        status.rowsPerSecond(),
        counts.read(),
        counts.written(),
        counts.dropped(),
        counts.deadLetters(),
        counts.checkpoints(),
        counts.retries(),
        counts.swaps(),
        status.lastError().orElse(""));
  }
}
