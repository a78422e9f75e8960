package dev.thaw.firehose.files;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Supply;
import dev.thaw.firehose.files.Mark.Progress;
import dev.thaw.firehose.records.BatchBuilder;
import dev.thaw.firehose.records.JsonRows;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Reads standard input or a named pipe, which gives its bytes once and so cannot be resumed. */
final class PipeSupply implements Supply {
  private final FileOptions options;
  private final FileListing listing;
  private final String name;
  private volatile Map<String, String> facts = Map.of("waiting for", "the first bytes");

  PipeSupply(FileOptions options, FileListing listing) {
    this.options = options;
    this.listing = listing;
    this.name = listing.isStandardInput() ? "standard input" : listing.name(listing.path());
  }

  @Override
  public Map<String, String> facts() {
    return facts;
  }

  @Override
  public void run(Outlet outlet) throws InterruptedException {
    Path path = listing.path();
    JsonRows json = new JsonRows(options.types(), options.limits());
    BatchBuilder batch = new BatchBuilder();
    try (RawInput raw = RawInput.pipe(listing.isStandardInput() ? null : path);
        OpenFile pipe =
            new OpenFile(
                options,
                json,
                TextWindow.open(raw, options, Progress.START),
                FileNames.format(path))) {
      for (boolean more = true; more; ) {
        try {
          more = pipe.read(batch, name, false);
        } finally {
          facts = pipe.facts();
          if (!batch.isEmpty()) {
            outlet.put(batch.build(new Position("pipe:1;" + pipe.progress().offset())));
          }
        }
      }
    } catch (IOException e) {
      throw ThawException.because("Cannot read " + name, e);
    }
  }
}
