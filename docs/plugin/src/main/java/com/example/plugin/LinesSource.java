package com.example.plugin;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.BufferedFirehose;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Position;
import dev.thaw.swap.Provided;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** {@code source = lines}: a file that only grows, with an id, a space and a text on each line. */
@Component
@Provided(name = "lines")
public final class LinesSource implements FirehoseFactory {
  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.shaping("path", "The file."),
        Setting.of("follow", "Whether to wait for more lines. Default: false."));
  }

  @Override
  public Firehose open(Settings settings, @Nullable Position after) {
    settings.allowOnly(settings());
    if (after != null && !after.text().matches("lines:\\d{1,18}")) {
      throw new ThawException("Cannot resume at " + after + ": it is another source's position.");
    }
    long offset = after == null ? 0 : Long.parseLong(after.text().substring("lines:".length()));
    return BufferedFirehose.start(
        "lines", new Lines(settings.path("path"), settings.flag("follow", false), offset));
  }
}
