package dev.thaw.changelog.tables;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.changelog.OpenTable;
import dev.thaw.changelog.Tables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Opens tables by their location, or by their name in a catalog. */
@Component
public final class IcebergTables implements Tables {
  private static final List<Setting> SETTINGS =
      List.of(
          Setting.of("table", "A folder, a metadata file, an s3:// location, or db.name."),
          Setting.of("catalog", "The catalog of db.name: a URI, glue, a folder, or a name."),
          Setting.of("catalog.", "Iceberg's own properties for the catalog and the storage."));

  private final Catalogs catalogs;

  /** For a plain program, in which no catalog has a name. */
  public IcebergTables() {
    this(new Catalogs());
  }

  @Activate
  public IcebergTables(@Reference Catalogs catalogs) {
    this.catalogs = catalogs;
  }

  @Override
  public List<Setting> settings() {
    return SETTINGS;
  }

  @Override
  public OpenTable open(Settings settings) {
    String table = settings.required("table");
    Map<String, String> properties = settings.under("catalog.").asMap();
    Path directory = settings.directory();
    Optional<String> catalog = settings.text("catalog").or(() -> settings.text("catalog.uri"));
    return new FollowedTable(
        table,
        catalog.isPresent()
            ? catalogs.open(table, catalog.get(), properties, directory)
            : FolderSource.open(
                table, Locations.resolve(table, directory), Environment.resolve(properties)));
  }

  @Override
  public boolean isTable(String source, Path directory) {
    String location = Locations.resolve(source, directory);
    if (!Locations.isLocal(location)) {
      return location.startsWith("s3://");
    }
    return MetadataFolder.isMetadataFile(location)
        || (Files.isDirectory(Path.of(location, "metadata"))
            && new Storage(new ObjectStore(Map.of()))
                .list(location + "/metadata", "").stream()
                    .anyMatch(MetadataFolder::isMetadataFile));
  }

  @Override
  public Expression filter(String sql, Schema schema) {
    return SqlFilter.translate(sql, schema);
  }
}
