package dev.thaw.lookup.bigtable;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import dev.thaw.lookup.google.JoinedKey;
import dev.thaw.swap.Provided;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Opens a table of Bigtable. */
@Component
@Provided(name = "bigtable")
public final class BigtableStores implements StoreFactory {
  @Override
  public List<Setting> settings() {
    return BigtableStore.SERVICE.settingsWith(
        Setting.shaping("instance", "The instance's id."),
        Setting.shaping("table", "The table's id."),
        JoinedKey.KEY,
        JoinedKey.SEPARATOR,
        Setting.shaping("binary-key", "Whether the parts are bytes, not text. Default: false."),
        COLUMNS,
        Setting.shaping("type", "What cells hold: string, bytes, long or double. Default: string."),
        Setting.shaping("types", "Exceptions to that, such as stats:visits=long, with commas."),
        Setting.of("app-profile", "The application profile. Default: the instance's."));
  }

  @Override
  public Store open(Settings settings) {
    return new BigtableStore(settings);
  }
}
