package dev.thaw.pipeline;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import java.nio.file.Path;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * A pipeline as its user wrote it.
 *
 * @param name what its sink knows it by
 * @param settings with {@code ${env:NAME}} not yet replaced
 */
public record Definition(String name, Settings settings) {
  private static final String ORDER = "--reload:";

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

  /** This pipeline, told to start over once even where the sink has rows but no checkpoint. */
  public Definition reloading() {
    String order = ORDER + UUID.randomUUID().toString().substring(0, 8);
    String token = settings.text("reload").map(text -> text + " " + order).orElse(order);
    return new Definition(name, settings.with("reload", token));
  }

  /** Whether a value of the setting {@code reload} comes from {@link #reloading}. */
  public static boolean isOrder(String token) {
    return token.contains(ORDER);
  }
}
