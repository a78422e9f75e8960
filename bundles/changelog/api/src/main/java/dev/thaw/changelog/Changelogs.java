package dev.thaw.changelog;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/**
 * The source named {@code iceberg}. Besides those of {@link Tables}, its settings are {@code from},
 * {@code to}, {@code start}, {@code branch}, {@code key}, {@code net}, {@code follow}, {@code
 * columns}, {@code where}, {@code op}, {@code poll} and {@code pin}.
 *
 * <p>A stream's {@link Firehose#facts} hold {@code commits} and {@code commits done}.
 */
@ProviderType
public interface Changelogs extends FirehoseFactory {
  /**
   * The rows that delete files hide in the snapshot {@code to}, else the current one. Each is led
   * by the fields {@code _file} and {@code _pos}. The stream cannot be resumed.
   */
  Firehose deleted(Settings settings) throws IOException;

  @Override
  default Settings fromContents(Settings settings) {
    return settings.without(List.of("from", "net")).with("start", "current");
  }

  @Override
  default Settings forConsumer(Settings settings, String consumer) {
    return settings.with("pin.name", settings.text("pin.name").orElse("thaw-" + consumer));
  }

  @Override
  default Optional<Settings> contentsAt(Settings settings, String commit) {
    return Optional.of(fromContents(settings).without(List.of("follow", "pin")).with("to", commit));
  }
}
