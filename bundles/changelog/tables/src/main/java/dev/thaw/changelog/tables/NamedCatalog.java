package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.util.HashMap;
import java.util.Map;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;

/**
 * A catalog that {@code dev.thaw.catalog-NAME.cfg} gives a name. It registers no service itself,
 * since that would show its secrets as service properties.
 */
@Component(configurationPid = "dev.thaw.catalog", configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = NamedCatalog.Config.class, factory = true)
public final class NamedCatalog {
  /** Every other key is one of Iceberg's properties for the catalog or its storage. */
  @ObjectClassDefinition(name = "Thaw catalog")
  public @interface Config {
    @AttributeDefinition(description = "A REST catalog's URL, a jdbc: URL, glue, or a folder.")
    String uri();
  }

  private final Catalogs catalogs;
  private final String name;
  private final Map<String, String> properties = new HashMap<>();

  @Activate
  public NamedCatalog(@Reference Catalogs catalogs, Map<String, Object> configuration) {
    this.catalogs = catalogs;
    String pid = String.valueOf(configuration.get("service.pid"));
    name = pid.substring(pid.indexOf('~') + 1);
    configuration.forEach((key, value) -> {
      if (!key.matches("(service|component|felix|osgi)\\..*")) {
        properties.put(key, value.toString().strip());
      }
    });
    if (!properties.containsKey("uri")) {
      throw new ThawException("The catalog " + name + " needs a uri.");
    }
    catalogs.define(name, properties);
  }

  @Deactivate
  public void close() {
    catalogs.forget(name, properties);
  }
}
