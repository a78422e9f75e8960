package dev.thaw.lookup.retry;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupMeter;
import dev.thaw.lookup.Retries;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.Store;
import dev.thaw.swap.Provided;
import java.util.List;
import org.osgi.service.component.annotations.Component;

/** Retries that ride out a blip, and do not add to an outage. */
@Component
@Provided(name = "standard")
public final class StandardRetries implements Retries {
  @Override
  public List<Setting> settings() {
    return Policy.SETTINGS;
  }

  @Override
  public Lookup guard(
      Store store, RetryClassifier classifier, Settings settings, LookupMeter meter) {
    Policy policy = Policy.of(settings);
    return new GuardedLookup(store, new Context(policy, classifier, meter, new SystemScheduler()));
  }
}
