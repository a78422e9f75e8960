package dev.thaw.lookup.firestore;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import dev.thaw.lookup.google.JoinedKey;
import dev.thaw.swap.Provided;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Opens a collection of Firestore. */
@Component
@Provided(name = "firestore")
public final class FirestoreStores implements StoreFactory {
  @Override
  public List<Setting> settings() {
    return FirestoreStore.SERVICE.settingsWith(
        Setting.shaping("database", "The database's id. Default: (default)."),
        Setting.shaping("collection", "A collection's path, such as users or shops/7/orders."),
        JoinedKey.KEY,
        JoinedKey.SEPARATOR,
        COLUMNS);
  }

  @Override
  public Store open(Settings settings) {
    return new FirestoreStore(settings);
  }
}
