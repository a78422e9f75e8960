package dev.thaw.itest.tables;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.InputFile;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.io.OutputFile;

/** A table in a local folder with one writer, laid out as Iceberg's Hadoop tables are. */
final class TableFolder implements TableOperations {
  private final FileIO io = new LocalFiles();
  private final Path folder;
  private TableMetadata current;
  private int version;

  private TableFolder(Path folder, TableMetadata first) {
    this.folder = folder;
    this.current = publish(first);
  }

  static Table create(Path folder, TableMetadata first) {
    return new BaseTable(new TableFolder(folder, first), folder.toString(), _ -> {});
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata metadata) {
    current = publish(metadata);
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String name) {
    return folder.resolve("metadata").resolve(name).toString();
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), current.properties());
  }

  /** Renames each file into place, so that a follower never sees half of one. */
  private TableMetadata publish(TableMetadata metadata) {
    Path draft = Path.of(metadataFileLocation("draft"));
    Path next = draft.resolveSibling("v" + ++version + ".metadata.json");
    try {
      Files.createDirectories(folder.resolve("metadata"));
      Files.move(Files.writeString(draft, TableMetadataParser.toJson(metadata)), next);
      Files.move(
          Files.writeString(draft, Integer.toString(version)),
          draft.resolveSibling("version-hint.text"),
          StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return TableMetadataParser.read(io, next.toString());
  }

  private static final class LocalFiles implements FileIO {
    private static final long serialVersionUID = 1L;

    @Override
    public InputFile newInputFile(String path) {
      return org.apache.iceberg.Files.localInput(path);
    }

    @Override
    public OutputFile newOutputFile(String path) {
      return org.apache.iceberg.Files.localOutput(path);
    }

    @Override
    public void deleteFile(String path) {
      try {
        Files.deleteIfExists(Path.of(path));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
