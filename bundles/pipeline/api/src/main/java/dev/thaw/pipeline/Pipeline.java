package dev.thaw.pipeline;

import java.util.concurrent.CompletableFuture;
import org.osgi.annotation.versioning.ProviderType;

/** A pipeline that is running or has run. Thread-safe. */
@ProviderType
public interface Pipeline {
  String name();

  PipelineStatus status();

  /** Stops at a checkpoint, and returns when the source, steps and sink are closed. */
  void stop();

  /** The status that it ends with. Cancelling this future does nothing to the pipeline. */
  CompletableFuture<PipelineStatus> ended();
}
