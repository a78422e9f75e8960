package dev.thaw.lookup.dynamodb;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import dev.thaw.swap.Provided;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Opens a table of DynamoDB. */
@Component
@Provided(name = "dynamodb")
public final class DynamoDbStores implements StoreFactory {
  @Override
  public List<Setting> settings() {
    return List.of(
        Setting.shaping("table", "The table's name."),
        Setting.shaping("key", "Its partition key and any sort key, in the order you give them."),
        COLUMNS,
        Setting.shaping("region", "The AWS region. Default: that of the environment or profile."),
        Setting.of("consistent", "Whether a read sees every earlier write. Default: true."),
        Setting.of("emulator", "HOST:PORT, reached with no TLS or real credentials."));
  }

  @Override
  public Store open(Settings settings) {
    return new DynamoDbStore(settings);
  }
}
