package dev.thaw.pipeline;

import dev.thaw.base.Settings;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a sink is opened with.
 *
 * @param pipeline the pipeline's name: letters, digits, dots, hyphens and underscores
 * @param settings those under {@code sink.}
 * @param state the folder that the user chose for checkpoints that a destination cannot hold itself
 * @param mustFit throws for a checkpoint that the pipeline would refuse. A sink that takes over
 *     from an older one calls it first, so that an instance which cannot run stops no other.
 */
public record SinkContext(
    String pipeline, Settings settings, Optional<Path> state, Consumer<String> mustFit) {
  /** A context that any checkpoint fits. */
  public SinkContext(String pipeline, Settings settings, Optional<Path> state) {
    this(pipeline, settings, state, _ -> {});
  }

  /** A context with no folder for state. */
  public SinkContext(String pipeline, Settings settings) {
    this(pipeline, settings, Optional.empty());
  }

  /** The fields that {@code sink.key} names: none for "none", and absent if it is not set. */
  public Optional<List<String>> key() {
    return settings.text("key").map(text -> text.equals("none") ? List.of() : settings.list("key"));
  }
}
