package dev.thaw.shell.pipeline;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.pipeline.Definition;
import dev.thaw.shell.Failures;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import org.jspecify.annotations.Nullable;

/** Reads a pipeline's {@code .cfg}: Java properties, in UTF-8. */
final class ConfigFile {
  private static final int MOST_BYTES = 1 << 20;

  private ConfigFile() {}

  static Definition read(Path file) {
    Map<String, String> values = new HashMap<>();
    @SuppressWarnings("serial")
    Properties parser =
        new Properties() {
          @Override
          public synchronized @Nullable Object put(Object key, Object value) {
            String before = values.put(key.toString(), value.toString());
            if (before != null && !before.equals(value)) {
              throw new ThawException(file + " sets " + key + " twice.");
            }
            return before;
          }
        };
    try {
      if (Files.size(file) > MOST_BYTES) {
        throw new ThawException(file + " is over 1 MiB, too large for a pipeline's settings.");
      }
      parser.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
    } catch (CharacterCodingException e) {
      throw new ThawException(file + " is not UTF-8 text. Save it as UTF-8.", e);
    } catch (IOException | IllegalArgumentException e) {
      throw new ThawException("Cannot read " + file + ": " + Failures.reason(e), e);
    }
    return new Definition(Definition.nameOf(file), Settings.of(values, file.resolveSibling("")));
  }
}
