package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.exceptions.NoSuchTableException;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.jdbc.JdbcClientPool;
import org.apache.iceberg.jdbc.UncheckedSQLException;
import org.apache.iceberg.util.PropertyUtil;
import org.jspecify.annotations.Nullable;

/** A JDBC catalog, which is only read: no table, column or database file is made for it. */
final class JdbcLink implements CatalogLink {
  /** In a container, DriverManager knows no driver that nothing has loaded yet. */
  private static final Map<String, String> DRIVERS =
      Map.of("postgresql", "org.postgresql.Driver", "sqlite", "org.sqlite.JDBC");

  private static final String OWNERS =
      "SELECT catalog_name FROM iceberg_tables WHERE table_namespace = ? AND table_name = ?";

  private final String url;
  private final String database;
  private final Map<String, String> properties;
  private final ObjectStore store;
  private @Nullable JdbcCatalog catalog;

  JdbcLink(String url, Map<String, String> given) {
    this.url = url;
    database = url.split(":", 3)[1];
    properties = new HashMap<>(given);
    // Iceberg insists on a warehouse, which only new tables need.
    properties.putIfAbsent("warehouse", "unused");
    if (database.equals("sqlite")) {
      // Read and write, but do not create.
      properties.putIfAbsent("jdbc.open_mode", "2");
    } else if (database.equals("postgresql")) {
      properties.putIfAbsent("jdbc.socketTimeout", "60");
    }
    store = new ObjectStore(properties);
  }

  @Override
  public Table load(TableIdentifier table) {
    if (catalog == null) {
      String name = properties.containsKey("name") ? properties.get("name") : owner(table);
      JdbcCatalog fresh = new JdbcCatalog(_ -> new Storage(store), Pool::new, false);
      fresh.initialize(name, properties);
      catalog = fresh;
    }
    return catalog.loadTable(table);
  }

  /**
   * One database can hold several catalogs, and few people know the name that their writer uses.
   */
  private String owner(TableIdentifier table) {
    List<String> names = new ArrayList<>();
    try (Connection connection = connect();
        PreparedStatement query = connection.prepareStatement(OWNERS)) {
      query.setString(1, table.namespace().toString());
      query.setString(2, table.name());
      try (ResultSet rows = query.executeQuery()) {
        while (rows.next()) {
          names.add(rows.getString(1));
        }
      }
    } catch (SQLException e) {
      throw new UncheckedSQLException(e, "Cannot find the table's catalog");
    }
    if (names.isEmpty()) {
      throw new NoSuchTableException("No table %s", table);
    }
    if (names.size() > 1) {
      throw new ThawException(
          "The catalogs %s each have a table %s. Choose one with the catalog property 'name'."
              .formatted(String.join(" and ", names), table));
    }
    return names.getFirst();
  }

  private Connection connect() throws SQLException {
    Properties options = new Properties();
    options.putAll(PropertyUtil.propertiesWithPrefix(properties, JdbcCatalog.PROPERTY_PREFIX));
    Connection connection = driver().connect(url, options);
    if (connection == null) {
      throw new SQLException("The driver cannot read the URL.");
    }
    return connection;
  }

  private Driver driver() {
    try {
      String name = DRIVERS.get(database);
      return name == null
          ? DriverManager.getDriver(url)
          : Class.forName(name).asSubclass(Driver.class).getConstructor().newInstance();
    } catch (ReflectiveOperationException | SQLException e) {
      throw new ThawException("No JDBC driver for " + database + " is installed.", e);
    }
  }

  @Override
  public void close() {
    if (catalog != null) {
      catalog.close();
    }
    store.close();
  }

  private final class Pool extends JdbcClientPool {
    Pool(Map<String, String> properties) {
      super(1, url, properties);
    }

    @Override
    protected Connection newClient() {
      try {
        return connect();
      } catch (SQLException e) {
        throw new UncheckedSQLException(e, "Cannot connect");
      }
    }
  }
}
