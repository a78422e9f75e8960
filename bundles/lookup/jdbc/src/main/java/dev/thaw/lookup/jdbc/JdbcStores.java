package dev.thaw.lookup.jdbc;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import dev.thaw.swap.Provided;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Opens a table or view of SQLite or PostgreSQL. */
@Component
@Provided(name = "jdbc")
public final class JdbcStores implements StoreFactory {
  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.of("url", "jdbc:sqlite:FILE, or jdbc:postgresql://HOST/DATABASE."),
        Setting.of("user", "The PostgreSQL user, unless the URL has it."),
        Setting.of("password", "That user's password."),
        Setting.shaping("table", "A table or view; in PostgreSQL also SCHEMA.TABLE."),
        Setting.shaping("key", "The columns to match, with commas. Default: the primary key."),
        COLUMNS);
  }

  @Override
  public Store open(Settings settings) {
    String url = settings.required("url");
    if (url.startsWith(Sqlite.PREFIX)) {
      return new JdbcStore(new Sqlite(settings), settings);
    }
    if (url.startsWith(Postgres.PREFIX)) {
      return new JdbcStore(new Postgres(settings), settings);
    }
    throw new ThawException(
        "The setting %s must start with %s or %s"
            .formatted(settings.label("url"), Sqlite.PREFIX, Postgres.PREFIX));
  }
}
