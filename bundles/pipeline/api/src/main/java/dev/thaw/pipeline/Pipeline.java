package dev.thaw.pipeline;

import java.time.Duration;
import org.osgi.annotation.versioning.ProviderType;

/** A pipeline that is running or has run. Thread-safe. */
@ProviderType
public interface Pipeline {
  /** Where a run begins. */
  enum Start {
    /** At the sink's checkpoint, if it has one. */
    RESUME,
    /** At the source's current state, which replaces what the sink holds. */
    RELOAD
  }

  String name();

  PipelineStatus status();

  /** Stops at a checkpoint, and returns when the source, steps and sink are closed. */
  void stop();

  /** Waits until the pipeline is over, but no longer than {@code limit}; says whether it is. */
  boolean await(Duration limit) throws InterruptedException;
}
