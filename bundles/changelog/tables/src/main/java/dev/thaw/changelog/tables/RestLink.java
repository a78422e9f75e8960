package dev.thaw.changelog.tables;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.catalog.SessionCatalog.SessionContext;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.ForbiddenException;
import org.apache.iceberg.exceptions.NotAuthorizedException;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.StorageCredential;
import org.apache.iceberg.io.SupportsStorageCredentials;
import org.apache.iceberg.rest.HTTPClient;
import org.apache.iceberg.rest.RESTSessionCatalog;
import org.apache.iceberg.rest.RESTUtil;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A REST catalog. Each poll loads the table: unlike a refresh, that uses entity tags and brings
 * fresh credentials for the storage.
 */
final class RestLink implements CatalogLink {
  private static final Logger LOG = LoggerFactory.getLogger(RestLink.class);

  private final SessionContext session = SessionContext.createEmpty();
  private final Map<String, String> properties;
  private final ObjectStore store;
  private final Storage storage;
  private @Nullable RESTSessionCatalog catalog;

  RestLink(Map<String, String> given) {
    properties = withDefaults(given);
    store = new ObjectStore(properties);
    storage = new Storage(store);
  }

  private static Map<String, String> withDefaults(Map<String, String> given) {
    Map<String, String> all = new HashMap<>(given);
    all.putIfAbsent("rest.client.connection-timeout-ms", "10000");
    all.putIfAbsent("rest.client.socket-timeout-ms", "60000");
    all.putIfAbsent("rest-metrics-reporting-enabled", "false");
    if (!given.containsKey("s3.access-key-id")) {
      all.putIfAbsent("header.X-Iceberg-Access-Delegation", "vended-credentials");
    }
    // Iceberg infers these two as well, but with a warning.
    if (given.containsKey("token") || given.containsKey("credential")) {
      all.putIfAbsent("rest.auth.type", "oauth2");
      String base = given.getOrDefault("uri", "").replaceFirst("/+$", "");
      all.putIfAbsent("oauth2-server-uri", base + "/v1/oauth/tokens");
    }
    return all;
  }

  @Override
  public synchronized Table load(TableIdentifier name) {
    try {
      Table table = connected().loadTable(session, name);
      if (table.io() instanceof Vended vended) {
        store.offer(new ObjectStore.Access(vended.properties, vended.credentials));
        store.renewBy(() -> renew(name));
      }
      return table;
    } catch (NotAuthorizedException | ForbiddenException e) {
      // Iceberg gives up on a token that it once failed to refresh. A new session signs in again.
      disconnect();
      throw e;
    }
  }

  private synchronized void renew(TableIdentifier name) {
    try {
      connected().invalidateTable(session, name);
      load(name);
    } catch (RuntimeException e) {
      // The credentials in use have half their time left, and the store will ask again.
      LOG.debug("Cannot renew credentials: {}", new Secrets(properties).reason(e));
    }
  }

  private RESTSessionCatalog connected() {
    if (catalog == null) {
      catalog =
          new RESTSessionCatalog(
              config ->
                  HTTPClient.builder(config)
                      .uri(config.get("uri"))
                      .withHeaders(RESTUtil.configHeaders(config))
                      .build(),
              (_, config) -> new Vended(store, config));
      try {
        catalog.initialize("rest", properties);
      } catch (RuntimeException e) {
        disconnect();
        throw e;
      }
    }
    return catalog;
  }

  private synchronized void disconnect() {
    try (RESTSessionCatalog _ = catalog) {
      catalog = null;
    } catch (IOException e) {
      LOG.debug("Cannot close the catalog", e);
    }
  }

  @Override
  public boolean canRefresh() {
    return false;
  }

  @Override
  public FileIO io(TableOperations table) {
    return storage;
  }

  @Override
  public void close() {
    disconnect();
    store.close();
  }

  /** Collects what the catalog says about a table's storage, and opens no client of its own. */
  @SuppressWarnings("serial")
  private static final class Vended extends Storage implements SupportsStorageCredentials {
    private final Map<String, String> properties;
    private List<StorageCredential> credentials = List.of();

    Vended(ObjectStore store, Map<String, String> properties) {
      super(store);
      this.properties = properties;
    }

    @Override
    public void setCredentials(List<StorageCredential> vended) {
      credentials = vended;
    }

    @Override
    public List<StorageCredential> credentials() {
      return credentials;
    }
  }
}
