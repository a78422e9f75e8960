package dev.thaw.lookup.table;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;
import static org.osgi.service.component.annotations.ReferencePolicyOption.GREEDY;

import com.google.api.core.ApiFuture;
import dev.thaw.lookup.LookupMeter;
import dev.thaw.lookup.LookupStats;
import dev.thaw.lookup.RetryClassifier;
import dev.thaw.lookup.table.AsyncLookupRetries.RowConverter;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import dev.thaw.swap.Providers;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** The {@link LookupRetries} service. */
@Component
public final class ClassifiedRetries implements LookupRetries, ProviderUser {
  private final Providers<RetryClassifier> classifiers;
  private final Map<String, LookupMeter> meters = new ConcurrentSkipListMap<>();

  /** With no classifiers yet, as a container makes it. */
  public ClassifiedRetries() {
    this(new Providers<>("classifier"));
  }

  public ClassifiedRetries(Providers<RetryClassifier> classifiers) {
    this.classifiers = classifiers;
  }

  @Override
  public <T extends @Nullable Object> CompletableFuture<Collection<RowData>> lookup(
      Supplier<ApiFuture<T>> read,
      RowConverter<T> converter,
      Predicate<Throwable> isRetryable,
      int maxRetries) {
    return AsyncLookupRetries.lookup(read, converter, isRetryable, maxRetries);
  }

  @Override
  public <T extends @Nullable Object> CompletableFuture<Collection<RowData>> lookup(
      String store, Supplier<ApiFuture<T>> read, RowConverter<T> converter, int maxRetries) {
    LookupMeter meter = meters.computeIfAbsent(store, LookupMeter::new);
    return new ClassifiedLoop<>(read, converter, maxRetries, classifiers, meter).begin();
  }

  @Override
  public List<LookupStats> stats() {
    return meters.values().stream().map(LookupMeter::stats).toList();
  }

  @Override
  public List<ProviderStatus> providers() {
    return classifiers.status();
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addClassifier(RetryClassifier classifier, Map<String, ?> properties) {
    classifiers.bind(classifier, properties);
  }

  void removeClassifier(RetryClassifier classifier) {
    classifiers.unbind(classifier);
  }
}
