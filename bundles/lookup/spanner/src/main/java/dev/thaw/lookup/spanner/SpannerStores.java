package dev.thaw.lookup.spanner;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import dev.thaw.swap.Provided;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Opens a table of Spanner. */
@Component
@Provided(name = "spanner")
public final class SpannerStores implements StoreFactory {
  @Override
  public List<Setting> settings() {
    return Database.SERVICE.settingsWith(
        Setting.shaping("instance", "The instance's id."),
        Setting.shaping("database", "The database's id."),
        Setting.shaping("table", "TABLE or SCHEMA.TABLE."),
        Setting.shaping("index", "A secondary index to find rows by. Default: the primary key."),
        Setting.shaping("key", "The first or all columns of that key, with commas. Default: all."),
        COLUMNS,
        Setting.of("staleness", "How old the data may be, for a faster read. Default: 0."),
        Setting.of("role", "The database role to read as."));
  }

  @Override
  public Store open(Settings settings) {
    return new SpannerStore(settings);
  }
}
