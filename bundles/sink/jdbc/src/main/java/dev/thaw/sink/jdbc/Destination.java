package dev.thaw.sink.jdbc;

import static java.util.Objects.requireNonNull;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.SinkContext;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.sql.DataSource;
import org.postgresql.Driver;
import org.postgresql.PGConnection;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteConnection;

/**
 * The database that the settings name.
 *
 * @param label what messages call it; never a whole URL, which may hold a password
 */
record Destination(String label, Connector connector) {
  private static final String SQLITE = "jdbc:sqlite:";

  /** The driver logs a URL that it cannot parse, so it is given none. */
  private static final Pattern POSTGRES =
      Pattern.compile("(?<place>jdbc:postgresql:(//[^/?@]*/)?[^/?@;&]*)(\\?.*)?");

  interface Connector {
    Connection connect() throws SQLException;
  }

  static Destination of(
      SinkContext context, boolean readOnly, Function<String, Optional<DataSource>> dataSources)
      throws OutageException {
    Settings settings = context.settings();
    if (settings.text("datasource").isPresent()) {
      if (settings.text("url").isPresent()) {
        throw new ThawException("Set sink.url or sink.datasource, not both.");
      }
      String name = settings.required("datasource");
      DataSource source =
          dataSources
              .apply(name)
              .orElseThrow(() -> new OutageException("There is no DataSource named " + name, null));
      return new Destination("the DataSource " + name, source::getConnection);
    }
    String url = settings.text("url").orElse(SQLITE + context.pipeline() + ".db");
    if (url.startsWith(SQLITE)) {
      return sqlite(url.substring(SQLITE.length()), settings.directory(), readOnly);
    }
    Matcher postgres = POSTGRES.matcher(url);
    if (postgres.matches()) {
      return postgres(postgres.group("place"), url, context);
    }
    throw malformed();
  }

  private static Destination sqlite(String address, Path directory, boolean readOnly) {
    String name = address.replaceFirst("\\?.*", "");
    if (name.isEmpty() || name.startsWith(":") || name.startsWith("file:")) {
      throw new ThawException("The setting sink.url must be jdbc:sqlite: and the path of a file.");
    }
    String file = directory.resolve(name).normalize().toString();
    SQLiteConfig config = new SQLiteConfig();
    config.setReadOnly(readOnly);
    config.setGetGeneratedKeys(false);
    String url = SQLITE + file + address.substring(name.length());
    return new Destination(file, () -> JDBC.createConnection(url, config.toProperties()));
  }

  private static Destination postgres(String place, String url, SinkContext context) {
    Properties properties = new Properties();
    properties.setProperty("ApplicationName", "thaw " + context.pipeline());
    properties.setProperty("tcpKeepAlive", "true");
    for (String key : List.of("user", "password")) {
      context.settings().text(key).ifPresent(value -> properties.setProperty(key, value));
    }
    if (Driver.parseURL(url, properties) == null) {
      throw malformed();
    }
    return new Destination(place, () -> requireNonNull(new Driver().connect(url, properties)));
  }

  private static ThawException malformed() {
    return new ThawException(
        "The setting sink.url must be jdbc:sqlite:FILE or jdbc:postgresql://HOST:PORT/DATABASE."
            + " A user and password go in sink.user and sink.password.");
  }

  Database connect() throws SQLException {
    Connection connection = connector.connect();
    if (connection.isWrapperFor(SQLiteConnection.class)) {
      return new Sqlite(connection, label);
    }
    if (connection.isWrapperFor(PGConnection.class)) {
      return new Postgres(connection, label);
    }
    connection.close();
    throw new ThawException("Cannot use " + label + ": it is neither SQLite nor PostgreSQL.");
  }
}
