package dev.thaw.changelog.tables;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import dev.thaw.swap.Providers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import org.apache.iceberg.catalog.Catalog;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;
import org.osgi.service.component.annotations.ReferencePolicyOption;

/** Finds a catalog by its address, or by the name of a configuration or a service. Thread-safe. */
@Component(service = {Catalogs.class, ProviderUser.class})
public final class Catalogs implements ProviderUser {
  private static final String SQLITE = "jdbc:sqlite:";
  private static final Duration ARRIVAL = Duration.ofSeconds(2);

  private final Providers<Catalog> services = new Providers<>("catalog");
  private final Map<String, Map<String, String>> configured = new ConcurrentHashMap<>();

  /** Offers a catalog under its {@code service.name}, or else under its own name. */
  @Reference(
      cardinality = ReferenceCardinality.MULTIPLE,
      policy = ReferencePolicy.DYNAMIC,
      policyOption = ReferencePolicyOption.GREEDY)
  public void bindCatalog(Catalog catalog, Map<String, ?> properties) {
    Map<String, Object> named = new HashMap<>(properties);
    named.putIfAbsent("service.name", catalog.name());
    services.bind(catalog, named);
  }

  public void unbindCatalog(Catalog catalog) {
    services.unbind(catalog);
  }

  void define(String name, Map<String, String> properties) {
    configured.put(name, properties);
  }

  void forget(String name, Map<String, String> properties) {
    configured.remove(name, properties);
  }

  @Override
  public List<ProviderStatus> providers() {
    return services.status();
  }

  private boolean isService(String name) {
    return services.names().stream().anyMatch(name::equalsIgnoreCase);
  }

  /** A container starts its pipelines, configurations and services in no fixed order. */
  private void awaitName(String name) {
    long end = System.nanoTime() + ARRIVAL.toNanos();
    while (!isService(name)
        && !configured.containsKey(name)
        && !Thread.currentThread().isInterrupted()
        && System.nanoTime() - end < 0) {
      LockSupport.parkNanos(ARRIVAL.toNanos() / 100);
    }
  }

  TableSource open(String table, String catalog, Map<String, String> given, Path directory) {
    if (catalog.matches("(?i)(?!glue$)[\\w-]+") && !Files.isDirectory(directory.resolve(catalog))) {
      awaitName(catalog);
    }
    if (isService(catalog)) {
      return CatalogSource.open(
          table, catalog, new ServiceLink(services, catalog), new Secrets(given));
    }
    Map<String, String> all =
        new HashMap<>(configured.getOrDefault(catalog, Map.of("uri", catalog)));
    String uri = Environment.resolve("uri", all.getOrDefault("uri", catalog));
    all.putAll(given);
    all = Environment.resolve(all);
    if (uri.startsWith(SQLITE) && !uri.startsWith(SQLITE + "file:")) {
      uri = SQLITE + Locations.resolve(uri.substring(SQLITE.length()), directory);
    }
    all.put("uri", uri);
    CatalogLink link;
    if (uri.matches("(?i)https?://.*")) {
      link = new RestLink(all);
    } else if (uri.startsWith("jdbc:")) {
      link = new JdbcLink(uri, all);
    } else if (uri.equalsIgnoreCase("glue")) {
      link = new GlueLink(all);
    } else {
      return inWarehouse(table, uri, all, directory);
    }
    return CatalogSource.open(table, Secrets.publicPart(uri), link, new Secrets(all));
  }

  private TableSource inWarehouse(
      String table, String uri, Map<String, String> properties, Path directory) {
    String warehouse = Locations.resolve(uri, directory);
    if (!warehouse.startsWith("s3://") && !Files.isDirectory(Path.of(warehouse))) {
      Set<String> names = new TreeSet<>(services.names());
      names.addAll(configured.keySet());
      names.add("glue");
      String typed = Secrets.publicPart(uri);
      throw new ThawException(
          "The catalog %s is not an http(s): or jdbc: URL, a folder, or the name of a catalog. %s"
              .formatted(typed, Names.suggest(typed, names)));
    }
    return FolderSource.open(table, warehouse + "/" + table.replace('.', '/'), properties);
  }
}
