package dev.thaw.lookup.google;

import dev.thaw.base.Setting;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where one of Google's services is.
 *
 * @param scope the OAuth scope that reading needs
 * @param emulatorVariable the environment variable by which Google's tools name its emulator
 */
public record GoogleService(String host, String scope, String emulatorVariable) {
  /** The settings that a {@link GoogleChannel} reads, around a store's own. */
  public List<Setting> settingsWith(Setting... own) {
    return Stream.of(
            List.of(Setting.shaping("project", "The id of the Google Cloud project.")),
            List.of(own),
            List.of(
                Setting.of("endpoint", "HOST[:PORT], reached with TLS. Default: " + host + "."),
                Setting.of(
                    "emulator",
                    "HOST:PORT, reached with no TLS or credentials. Default: $%s."
                        .formatted(emulatorVariable))))
        .flatMap(List::stream)
        .toList();
  }
}
