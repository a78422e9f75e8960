package dev.thaw.itest.lookup;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Layout;
import dev.thaw.lookup.Lookups;
import dev.thaw.lookup.Retries;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Store;
import dev.thaw.lookup.StoreFactory;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.Map;

/** Real stores with a step before each read, which may fail it or hold it up. */
public record HookedStores(StoreFactory real, Hook hook) implements StoreFactory {
  /** The step. */
  public interface Hook {
    void beforeRead() throws Exception;
  }

  /** Lookups in which the store with this name is this one. */
  public Lookups as(String name) {
    Providers<StoreFactory> stores = new Providers<>("store");
    stores.bind(this, Map.of("service.name", name));
    return Lookups.of(
        stores,
        Providers.load("classifier", RetryClassifier.class),
        Providers.load("retries", Retries.class));
  }

  @Override
  public List<Setting> settings() {
    return real.settings();
  }

  @Override
  public Store open(Settings settings) {
    return new HookedStore(real.open(settings), hook);
  }

  private record HookedStore(Store real, Hook hook) implements Store {
    @Override
    public Table describe() throws Exception {
      return new HookedTable(real.describe(), hook);
    }

    @Override
    public void close() {
      real.close();
    }
  }

  private record HookedTable(Store.Table real, Hook hook) implements Store.Table {
    @Override
    public Layout layout() {
      return real.layout();
    }

    @Override
    public int batchLimit() {
      return real.batchLimit();
    }

    @Override
    public boolean canHold(Key key) {
      return real.canHold(key);
    }

    @Override
    public void read(List<Key> keys, Store.Answers answers) throws Exception {
      hook.beforeRead();
      real.read(keys, answers);
    }
  }
}
