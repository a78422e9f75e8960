package dev.thaw.firehose;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.annotation.versioning.ConsumerType;

/** A kind of source: a service chosen by its {@code service.name}. Thread-safe. */
@ConsumerType
public interface FirehoseFactory {
  /** The settings that {@link #open} accepts. The first says where the source is. */
  List<Setting> settings();

  /**
   * Opens a stream, which the caller owns. Wrong settings are refused here, and so is a position
   * that is another source's or has expired.
   *
   * @param after the end of the last batch consumed, or null to start where the settings say
   */
  Firehose open(Settings settings, @Nullable Position after) throws IOException;

  /**
   * The settings for a stream that begins with all that the source holds now, wherever {@code
   * settings} would have begun.
   */
  default Settings fromContents(Settings settings) {
    return settings;
  }

  /** The settings for a stream of just what the source held at a {@link Commit}, if it has one. */
  default Optional<Settings> contentsAt(Settings settings, String commit) {
    return Optional.empty();
  }

  /** The settings for one of several consumers, which must not share what a source keeps for it. */
  default Settings forConsumer(Settings settings, String consumer) {
    return settings;
  }

  /** Whether a stream would read a local file, which need not exist yet. */
  default boolean reads(Settings settings, Path file) {
    return false;
  }

  /** The settings that read what a person typed as a source, if it is of this kind. */
  default Optional<Settings> recognize(String source, Path directory) {
    return Optional.empty();
  }
}
