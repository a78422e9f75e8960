package dev.thaw.firehose.files;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.BufferedFirehose;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Position;
import dev.thaw.swap.Provided;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;

/** CSV, TSV, JSON and JSON Lines, from a file, a folder, a glob or standard input. */
@Component
@Provided(name = "files")
public final class FileFirehoses implements FirehoseFactory {
  @Override
  public List<Setting> settings() {
    return FileOptions.SETTINGS;
  }

  @Override
  public Firehose open(Settings settings, @Nullable Position after) throws IOException {
    FileOptions options = FileOptions.of(settings.allowOnly(settings()));
    FileListing listing = new FileListing(options);
    if (!listing.isStream()) {
      List<Mark> marks = after == null ? List.of() : Mark.parseAll(after);
      return BufferedFirehose.start("files", new FileSupply(options, listing, marks));
    }
    if (after != null) {
      throw new ThawException("A pipe cannot be resumed at a saved position. Start anew.");
    }
    return BufferedFirehose.start("files", new PipeSupply(options, listing));
  }

  @Override
  public boolean reads(Settings settings, Path file) {
    return new FileListing(FileOptions.of(settings)).wouldList(file);
  }

  /** Any path or pattern, except an address, and a table's folder or metadata file. */
  @Override
  public Optional<Settings> recognize(String source, Path directory) {
    if (source.contains("://") || source.matches(".*\\.metadata\\.json(\\.gz)?")) {
      return Optional.empty();
    }
    Path path = directory.resolve(source);
    boolean ours =
        source.equals(FileListing.STANDARD_INPUT)
            || FileListing.isPattern(source)
            || FileNames.format(path) != FileFormat.AUTO
            || (Files.exists(path) && !Files.isDirectory(path.resolve("metadata")));
    return ours
        ? Optional.of(Settings.of(Map.of(FileOptions.PATH.name(), source), directory))
        : Optional.empty();
  }
}
