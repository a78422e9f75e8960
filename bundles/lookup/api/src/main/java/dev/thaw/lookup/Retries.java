package dev.thaw.lookup;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import java.util.List;
import org.osgi.annotation.versioning.ConsumerType;

/** The policies between a caller and a store: backoff, time limits, batches. Thread-safe. */
@ConsumerType
public interface Retries {
  /** The settings that {@link #guard} reads. */
  List<Setting> settings();

  /** A lookup on a store. The caller closes the lookup, then the store. */
  Lookup guard(Store store, RetryClassifier classifier, Settings settings, LookupMeter meter);
}
