package dev.thaw.sink.jdbc;

import dev.thaw.base.Setting;
import dev.thaw.pipeline.Mirror;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.swap.Provided;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.sql.DataSource;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.component.annotations.ReferenceCardinality;
import org.osgi.service.component.annotations.ReferencePolicy;

/** Opens sinks on SQLite and PostgreSQL, by URL or through a {@link DataSource} service. */
@Component
@Provided(name = "jdbc")
public final class JdbcSinks implements SinkFactory {
  private static final List<String> NAME_PROPERTIES =
      List.of("dataSourceName", "osgi.jndi.service.name");

  // None shapes the stream: the checkpoint lives beside its table, and so does the key.
  private static final List<Setting> SETTINGS =
      List.of(
          Setting.of(
              "url", "jdbc:sqlite:FILE or jdbc:postgresql://HOST/DATABASE; default NAME.db."),
          Setting.of("user", "The user, unless the URL names one."),
          Setting.of("password", "The user's password."),
          Setting.of("datasource", "The name of a DataSource service, in place of a URL."),
          Setting.of(
              "table", "TABLE or, in PostgreSQL, SCHEMA.TABLE; default the pipeline's name."),
          Setting.of("key", "The key's columns, or none; default the table's, else the source's."),
          Setting.of(
              "schema", "evolve (the default) creates and alters the table; fixed does not."));

  private final Map<DataSource, Map<String, Object>> dataSources = new ConcurrentHashMap<>();

  /** Offers a data source under its {@code dataSourceName} or {@code osgi.jndi.service.name}. */
  @Reference(cardinality = ReferenceCardinality.MULTIPLE, policy = ReferencePolicy.DYNAMIC)
  public void addDataSource(DataSource source, Map<String, Object> properties) {
    dataSources.put(source, properties);
  }

  public void removeDataSource(DataSource source) {
    dataSources.remove(source);
  }

  @Override
  public List<Setting> settings() {
    return SETTINGS;
  }

  @Override
  public Sink open(SinkContext context) throws OutageException {
    Rules rules = Rules.of(context);
    return use(context, false, database -> new JdbcSink(database, context, rules));
  }

  @Override
  public Optional<Mirror> mirror(SinkContext context) throws OutageException {
    return Optional.of(
        use(context, true, database -> new JdbcMirror(database, context.pipeline())));
  }

  private interface Owner<T> {
    T of(Database database) throws SQLException;
  }

  private <T> T use(SinkContext context, boolean readOnly, Owner<T> owner) throws OutageException {
    Destination destination = Destination.of(context, readOnly, this::dataSource);
    Database database = null;
    try {
      database = destination.connect();
      database.prepare(context.settings().text("table").orElse(context.pipeline()), readOnly);
      T opened = owner.of(database);
      database = null;
      return opened;
    } catch (SQLException e) {
      throw Failures.outage("Cannot open " + destination.label(), e);
    } finally {
      if (database != null) {
        database.close();
      }
    }
  }

  private Optional<DataSource> dataSource(String name) {
    return dataSources.entrySet().stream()
        .filter(e -> NAME_PROPERTIES.stream().map(e.getValue()::get).anyMatch(name::equals))
        .map(Map.Entry::getKey)
        .findFirst();
  }
}
