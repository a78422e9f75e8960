package dev.thaw.pipeline;

import dev.thaw.firehose.Row;

/** What a step made of a row. */
public sealed interface Outcome {
  /** This row goes on in its place. */
  record Keep(Row row) implements Outcome {}

  /** The row is left out. */
  record Drop() implements Outcome {}

  /** The row is a bad record: it stops the pipeline or becomes a dead letter. */
  record Reject(String reason) implements Outcome {}
}
