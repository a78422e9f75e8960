package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.apache.iceberg.TableOperations;

/** A table at a location, local or in an object store. */
record FolderSource(TableOperations operations, ObjectStore store, Secrets secrets)
    implements TableSource {

  static FolderSource open(String name, String location, Map<String, String> properties) {
    ObjectStore store = new ObjectStore(properties);
    Secrets secrets = new Secrets(properties);
    try {
      Storage storage = new Storage(store);
      String file =
          FolderOperations.find(storage, location)
              .orElseThrow(() -> new ThawException(whyNoTable(name, location)));
      return new FolderSource(new FolderOperations(storage, file), store, secrets);
    } catch (RuntimeException e) {
      store.close();
      throw secrets.failure("Cannot open the table " + name, e);
    }
  }

  private static String whyNoTable(String name, String location) {
    if (!Locations.isLocal(location)) {
      return "There is no table at " + location + ": no metadata file was found.";
    }
    Path path = Path.of(location);
    if (Files.isDirectory(path)) {
      return location + " is not an Iceberg table: it has no metadata/*.metadata.json file.";
    }
    if (Files.exists(path)) {
      return location + " is not an Iceberg table: name its folder or a *.metadata.json file.";
    }
    boolean likeName = name.matches("[^/]+\\.[^/]+") && !MetadataFolder.isMetadataFile(name);
    return "There is no table at %s: no such file or folder.%s"
        .formatted(location, likeName ? " A table's name needs a catalog as well." : "");
  }

  @Override
  public String explain(Throwable failure) {
    return secrets.reason(failure);
  }

  @Override
  public void close() {
    store.close();
  }
}
