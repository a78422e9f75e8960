package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import java.util.UUID;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.exceptions.CommitFailedException;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.jspecify.annotations.Nullable;

/** A table that is known by where its files are, with no catalog. Thread-safe. */
final class FolderOperations implements TableOperations {
  private final Storage storage;
  private final String folder;
  private final MetadataFolder files;
  private final MetadataReader reader;
  private final FileIO io;
  private volatile TableMetadata current;
  private Storage.@Nullable Stamp stamp;

  /** Opens the table at a metadata file, from which a refresh goes on to newer ones beside it. */
  FolderOperations(Storage storage, String metadataFile) {
    this.storage = storage;
    folder = Locations.parent(metadataFile);
    files = new MetadataFolder(storage, folder);
    reader = new MetadataReader(storage);
    stamp = storage.stamp(metadataFile);
    current = reader.read(metadataFile);
    io = isAtHome() ? storage : new CopiedFiles(storage, recorded(), root(folder));
  }

  /** The metadata file that a table's folder, its metadata folder or such a file stands for. */
  static Optional<String> find(Storage storage, String location) {
    if (MetadataFolder.isMetadataFile(location)) {
      return Optional.of(location).filter(file -> storage.stamp(file) != null);
    }
    return new MetadataFolder(storage, location + "/metadata")
        .newest()
        .or(() -> new MetadataFolder(storage, location).newest());
  }

  private static String root(String folder) {
    return Locations.name(folder).equals("metadata") ? Locations.parent(folder) : folder;
  }

  private String recorded() {
    return Locations.canonical(current.location());
  }

  private boolean isAtHome() {
    String home =
        Locations.canonical(
            current.property(TableProperties.WRITE_METADATA_LOCATION, recorded() + "/metadata"));
    try {
      return home.equals(folder)
          || home.equals(folder + "/")
          || (Locations.isLocal(folder) && home.equals(Path.of(folder).toRealPath().toString()));
    } catch (IOException e) {
      throw LocalFile.failure(Path.of(folder), e);
    }
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public synchronized TableMetadata refresh() {
    String known = current.metadataFileLocation();
    boolean intact = stamp != null && stamp.sameAs(storage.stamp(known));
    String newest =
        intact
            ? files.newestAfter(known)
            : files.newest().orElseThrow(() -> new NoSuchTableException("No table in %s", folder));
    if (!intact || !newest.equals(known)) {
      Storage.Stamp seen = storage.stamp(newest);
      TableMetadata next = reader.read(newest);
      FollowedTable.requireSameTable(root(folder), current, next);
      stamp = seen;
      current = next;
    }
    return current;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public synchronized void commit(TableMetadata base, TableMetadata metadata) {
    if (io instanceof CopiedFiles copy) {
      throw copy.readOnly();
    }
    if (!Locations.isLocal(folder) || !MetadataFolder.isVersioned(base.metadataFileLocation())) {
      throw new ThawException(
          "Cannot commit to %s safely without its catalog.".formatted(root(folder)));
    }
    if (base != refresh()) {
      throw new CommitFailedException("%s has changed since it was read", root(folder));
    }
    publish(metadata, MetadataFolder.version(base.metadataFileLocation()) + 1);
    CatalogUtil.deleteRemovedMetadataFiles(io, base, metadata);
    refresh();
  }

  private void publish(TableMetadata metadata, long version) {
    // A rival writer claims the same name only if both use the table's codec.
    String ending =
        TableMetadataParser.getFileExtension(
            metadata.property(
                TableProperties.METADATA_COMPRESSION,
                TableProperties.METADATA_COMPRESSION_DEFAULT));
    Path draft = Path.of(folder, "." + UUID.randomUUID() + ending);
    try {
      TableMetadataParser.write(metadata, io.newOutputFile(draft.toString()));
      // Unlike a rename, a link never replaces another writer's commit.
      Files.createLink(Path.of(folder, "v" + version + ending), draft);
      Files.delete(draft);
      Files.writeString(draft, Long.toString(version));
      Files.deleteIfExists(Path.of(folder, "." + MetadataFolder.HINT + ".crc"));
      Files.move(draft, Path.of(folder, MetadataFolder.HINT), StandardCopyOption.ATOMIC_MOVE);
    } catch (FileAlreadyExistsException e) {
      throw new CommitFailedException(e, "Another writer has committed version %d", version);
    } catch (IOException e) {
      throw ThawException.because("Cannot commit to " + root(folder), e);
    } finally {
      io.deleteFile(draft.toString());
    }
  }

  @Override
  public FileIO io() {
    return io;
  }

  @Override
  public String metadataFileLocation(String name) {
    return folder + "/" + name;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), current.properties());
  }
}
