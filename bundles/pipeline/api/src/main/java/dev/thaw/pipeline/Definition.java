package dev.thaw.pipeline;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;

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
}
