package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.OutputFile;
import org.apache.iceberg.io.SupportsPrefixOperations;
import org.jspecify.annotations.Nullable;

/** Files by their location: local ones directly, and others through the object store's client. */
@SuppressWarnings("serial") // It holds connections; each process opens its own.
class Storage implements FileIO {
  private final ObjectStore store;

  Storage(ObjectStore store) {
    this.store = store;
  }

  @Override
  public InputFile newInputFile(String location) {
    return Locations.isLocal(location)
        ? new LocalFile(Locations.path(location), 0)
        : store.client(location).newInputFile(location);
  }

  @Override
  public InputFile newInputFile(String location, long length) {
    return Locations.isLocal(location)
        ? new LocalFile(Locations.path(location), length)
        : store.client(location).newInputFile(location, length);
  }

  @Override
  public OutputFile newOutputFile(String location) {
    return Locations.isLocal(location)
        ? org.apache.iceberg.Files.localOutput(Locations.path(location).toFile())
        : store.client(location).newOutputFile(location);
  }

  @Override
  public void deleteFile(String location) {
    if (!Locations.isLocal(location)) {
      store.client(location).deleteFile(location);
      return;
    }
    try {
      Files.deleteIfExists(Locations.path(location));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The names in a folder that start with a prefix; none if there is no such folder. */
  List<String> list(String folder, String prefix) {
    List<String> names = new ArrayList<>();
    if (Locations.isLocal(folder)) {
      Path path = Locations.path(folder);
      if (Files.isDirectory(path)) {
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
          entries.forEach(entry -> names.add(entry.getFileName().toString()));
        } catch (IOException e) {
          throw LocalFile.failure(path, e);
        }
      }
    } else if (store.client(folder) instanceof SupportsPrefixOperations listing) {
      listing
          .listPrefix(folder + "/" + prefix)
          .forEach(file -> names.add(file.location().substring(folder.length() + 1)));
    } else {
      throw new ThawException("Cannot list " + folder + ". Name the table's metadata file.");
    }
    names.removeIf(name -> !name.startsWith(prefix) || name.contains("/"));
    return names;
  }

  /** What tells a file from another that took its name; null if it is not there. */
  @Nullable Stamp stamp(String location) {
    if (Locations.isLocal(location)) {
      // File's methods answer a missing file without the cost of an exception.
      File file = Locations.path(location).toFile();
      long modified = file.lastModified();
      return modified == 0 && !file.exists() ? null : new Stamp(file.length(), modified);
    }
    InputFile file = newInputFile(location);
    return file.exists() ? new Stamp(file.getLength(), 0) : null;
  }

  /** A file's length and, if it is local, the time of its last change in milliseconds. */
  record Stamp(long length, long modified) {
    boolean sameAs(@Nullable Stamp other) {
      return other != null && length == other.length && modified == other.modified;
    }
  }

  @Override
  public Map<String, String> properties() {
    return Map.of();
  }
}
