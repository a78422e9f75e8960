package dev.thaw.shell.swap;

import dev.thaw.base.ThawException;
import dev.thaw.swap.ProviderStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.Constants;
import org.osgi.framework.ServiceReference;

/**
 * What a bundle has to show after a swap.
 *
 * @param services what it must offer, because the one before it did
 * @param busy the kinds and names of the providers that have work, so its own will soon get some
 */
record Trial(
    BundleContext context,
    Bindings bindings,
    Duration patience,
    Set<String> services,
    Set<String> busy) {
  private static final Duration POLL = Duration.ofMillis(2);
  private static final Duration ACTIVATION_LIMIT = Duration.ofSeconds(2);

  static Trial ofSuccessorTo(
      Bundle bundle, BundleContext context, Bindings bindings, Duration patience) {
    return new Trial(
        context, bindings, patience, offered(bundle, _ -> true), busy(bindings.of(bundle)));
  }

  static Trial ofNewcomer(BundleContext context, Bindings bindings, Duration patience) {
    return new Trial(context, bindings, patience, Set.of(), busy(bindings.all()));
  }

  /** Says what the bundle has done so far, or throws what it has failed at. */
  String judge(Bundle bundle) throws InterruptedException {
    awaitServices(bundle);
    long deadline = System.nanoTime() + patience.toNanos();
    while (true) {
      List<ProviderStatus> providers = bindings.of(bundle);
      Optional<ProviderStatus> broken =
          providers.stream().filter(ProviderStatus::hasOnlyFailed).findFirst();
      if (broken.isPresent()) {
        throw new ThawException(
            "the new "
                + label(broken.get())
                + " failed its first unit of work. See thaw:status NAME.");
      }
      if (providers.stream().anyMatch(provider -> provider.completed() > 0)) {
        return "it has finished its first unit of work";
      }
      if (providers.stream().noneMatch(provider -> busy.contains(label(provider)))) {
        return "it is active";
      }
      if (System.nanoTime() - deadline >= 0) {
        return "it is active, and has finished no unit of work yet";
      }
      Thread.sleep(POLL);
    }
  }

  /** A component that waits for its configuration comes a moment after its bundle. */
  private void awaitServices(Bundle bundle) throws InterruptedException {
    long deadline = System.nanoTime() + ACTIVATION_LIMIT.toNanos();
    while (!offered(bundle, _ -> true).containsAll(services) && System.nanoTime() - deadline < 0) {
      Thread.sleep(POLL);
    }
    Set<String> missing = new TreeSet<>(services);
    missing.addAll(offered(bundle, _ -> true));
    missing.removeAll(offered(bundle, this::activates));
    if (!missing.isEmpty()) {
      throw new ThawException(
          "the new bundle did not activate " + String.join(", ", missing) + ".");
    }
  }

  private boolean activates(ServiceReference<?> service) {
    boolean there = context.getService(service) != null;
    context.ungetService(service);
    return there;
  }

  private static Set<String> offered(Bundle bundle, Predicate<ServiceReference<?>> counts) {
    Set<String> labels = new TreeSet<>();
    ServiceReference<?>[] services = bundle.getRegisteredServices();
    if (services != null) {
      Arrays.stream(services).filter(counts).map(Trial::label).forEach(labels::add);
    }
    return labels;
  }

  private static String label(ServiceReference<?> service) {
    String type = ((String[]) service.getProperty(Constants.OBJECTCLASS))[0];
    Object name = service.getProperty("service.name");
    return type.substring(type.lastIndexOf('.') + 1) + (name == null ? "" : " " + name);
  }

  /** One that has only just come may not have been given its work yet. */
  private static Set<String> busy(List<ProviderStatus> providers) {
    Instant justNow = Instant.now().minusSeconds(1);
    return Set.copyOf(
        providers.stream()
            .filter(p -> p.leases() > 0 || p.completed() > 0 || p.since().isAfter(justNow))
            .map(Trial::label)
            .toList());
  }

  private static String label(ProviderStatus provider) {
    return provider.kind() + " " + provider.name();
  }
}
