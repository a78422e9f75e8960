package dev.thaw.lookup;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;
import static org.osgi.service.component.annotations.ReferencePolicyOption.GREEDY;

import dev.thaw.base.Names;
import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.swap.Lease;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The {@link Lookups} service. It lives in the API's bundle, since it must outlast the others. */
@Component(immediate = true)
public final class LeasedLookups implements Lookups, ProviderUser {
  private final Providers<StoreFactory> stores;
  private final Providers<RetryClassifier> classifiers;
  private final Providers<Retries> retries;
  private final List<MovingLookup> open = new CopyOnWriteArrayList<>();

  /** With no providers yet, as a container makes it. */
  public LeasedLookups() {
    this(new Providers<>("store"), new Providers<>("classifier"), new Providers<>("retries"));
  }

  LeasedLookups(
      Providers<StoreFactory> stores,
      Providers<RetryClassifier> classifiers,
      Providers<Retries> retries) {
    this.stores = stores;
    this.classifiers = classifiers;
    this.retries = retries;
  }

  @Override
  public List<String> stores() {
    return stores.names();
  }

  @Override
  public List<Setting> settings(String store) {
    try (Lease<StoreFactory> factory =
            stores.tryLease(Providers.named(store)).orElseThrow(() -> noSuch(store));
        Lease<Retries> policies =
            retries
                .tryLease(_ -> true)
                .orElseThrow(() -> new ThawException("The retry bundle is not running."))) {
      return Connection.settings(factory.get(), policies.get());
    }
  }

  @Override
  public Lookup open(String store, Settings settings, LookupMeter meter) {
    Connection.Plan plan =
        new Connection.Plan(stores, classifiers, retries, store, settings, meter);
    MovingLookup lookup = MovingLookup.open(plan, open::remove);
    open.add(lookup);
    return lookup;
  }

  @Override
  public List<LookupStats> stats() {
    return open.stream().map(Lookup::stats).toList();
  }

  @Override
  public List<ProviderStatus> providers() {
    return Stream.of(stores, classifiers, retries).flatMap(all -> all.status().stream()).toList();
  }

  private ThawException noSuch(String store) {
    return new ThawException("There is no store " + store + ". " + Names.suggest(store, stores()));
  }

  @Deactivate
  void closeAll() {
    open.forEach(Lookup::close);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addStore(StoreFactory store, Map<String, ?> properties) {
    stores.bind(store, properties);
  }

  void removeStore(StoreFactory store) {
    stores.unbind(store);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addClassifier(RetryClassifier classifier, Map<String, ?> properties) {
    classifiers.bind(classifier, properties);
  }

  void removeClassifier(RetryClassifier classifier) {
    classifiers.unbind(classifier);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addRetries(Retries policies, Map<String, ?> properties) {
    retries.bind(policies, properties);
  }

  void removeRetries(Retries policies) {
    retries.unbind(policies);
  }
}
