package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;

/** The files of a table that was copied: what it records at its old location is read here. */
@SuppressWarnings("serial") // It holds connections; each process opens its own.
final class CopiedFiles implements FileIO {
  private final Storage storage;
  private final String recorded;
  private final String copy;

  CopiedFiles(Storage storage, String recorded, String copy) {
    this.storage = storage;
    this.recorded = recorded;
    this.copy = copy;
  }

  @Override
  public InputFile newInputFile(String location) {
    return storage.newInputFile(find(location));
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return storage.newInputFile(find(location), length);
  }

  private String find(String named) {
    String location = Locations.canonical(named);
    boolean inCopy = Locations.isUnder(location, copy);
    if (Locations.isUnder(location, recorded) && !(inCopy && copy.length() > recorded.length())) {
      return copy + location.substring(recorded.length());
    }
    return inCopy ? location : findOutsider(location);
  }

  /** A file that was imported from elsewhere, or written before the table's location changed. */
  private String findOutsider(String location) {
    boolean sameStorage = Locations.isLocal(location) == Locations.isLocal(copy);
    if (sameStorage && storage.stamp(location) != null) {
      return location;
    }
    for (String folder : List.of("/metadata/", "/data/")) {
      int start = location.lastIndexOf(folder);
      if (start >= 0 && storage.stamp(copy + location.substring(start)) != null) {
        return copy + location.substring(start);
      }
    }
    throw new ThawException(
        "Cannot read %s: it is outside the table's folder, and the copy at %s does not hold it."
            .formatted(location, copy));
  }

  @Override
  public OutputFile newOutputFile(String location) {
    throw readOnly();
  }

  @Override
  public void deleteFile(String location) {
    throw readOnly();
  }

  ThawException readOnly() {
    return new ThawException(
        "Cannot write to %s: it is a copy of the table at %s.".formatted(copy, recorded));
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }
}
