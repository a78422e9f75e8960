package dev.thaw.lookup;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Opens stores by name. This service stays while stores, classifiers and the retry bundle come and
 * go, so a plain static reference to it is enough. Thread-safe.
 */
@ProviderType
public interface Lookups {
  /** The lookups of an ordinary class path, which holds the retry bundle's jar and the stores'. */
  static Lookups load() {
    return of(
        Providers.load("store", StoreFactory.class),
        Providers.load("classifier", RetryClassifier.class),
        Providers.load("retries", Retries.class));
  }

  /** The lookups on these providers. */
  static Lookups of(
      Providers<StoreFactory> stores,
      Providers<RetryClassifier> classifiers,
      Providers<Retries> retries) {
    return new LeasedLookups(stores, classifiers, retries);
  }

  /** The names of the stores that are there now. */
  List<String> stores();

  /** The settings of a store that is there now, then those of the retries. */
  List<Setting> settings(String store);

  /**
   * Opens a store without contacting it. Wrong settings are refused here. If the store is not among
   * {@link #stores} yet, lookups wait for it, and it is they that fail on wrong settings.
   *
   * <p>Every store takes {@code key}, the comma-separated names of a key's parts in the order that
   * they will be given; {@code columns}, the columns to read; and {@code deadline}, how long one
   * lookup is tried, where {@code 0} waits out any outage.
   */
  default Lookup open(String store, Settings settings) {
    return open(store, settings, new LookupMeter(store));
  }

  /** The same, and tells {@code observer} of each attempt, on the thread that made it. */
  default Lookup open(String store, Settings settings, Consumer<Attempt> observer) {
    return open(store, settings, new LookupMeter(store, observer));
  }

  /** The same, counting on a meter that may outlive the lookup. */
  Lookup open(String store, Settings settings, LookupMeter meter);

  /** The counters of every lookup that is open. */
  List<LookupStats> stats();
}
