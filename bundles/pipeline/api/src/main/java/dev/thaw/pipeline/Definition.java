package dev.thaw.pipeline;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/**
 * A pipeline as its user wrote it.
 *
 * @param name what its sink knows it by
 * @param settings with {@code ${env:NAME}} not yet replaced
 */
public record Definition(String name, Settings settings) {
  public Definition {
    if (!name.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}._-]{0,99}")) {
      throw new ThawException(
          "Cannot name a pipeline '%s': use up to 100 letters, digits, dots, hyphens and underscores."
              .formatted(name));
    }
  }

  /** The name of the pipeline in {@code NAME.cfg} or {@code dev.thaw.pipeline-NAME.cfg}. */
  public static String nameOf(Path file) {
    return String.valueOf(file.getFileName())
        .replaceFirst("^" + Pattern.quote(Pipelines.FACTORY_PID) + "[-~]", "")
        .replaceFirst("(?i)\\.cfg$", "")
        .replaceAll("[^\\p{L}\\p{N}._-]", "_");
  }
}
