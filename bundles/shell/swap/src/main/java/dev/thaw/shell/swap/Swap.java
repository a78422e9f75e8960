package dev.thaw.shell.swap;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.wiring.FrameworkWiring;

/** Puts a jar in a bundle's place, or beside the others, and takes it out again if it fails. */
record Swap(BundleContext context, Bindings bindings, Duration patience) {
  /** Returns a sentence on how it went. */
  String replace(Bundle bundle, Path jar) throws IOException, InterruptedException {
    String name = bundle.getSymbolicName();
    if (!Jars.symbolicName(jar).equals(name)) {
      throw new ThawException(jar + " no longer holds " + name + ".");
    }
    Collection<Bundle> affected = wiring().getDependencyClosure(List.of(bundle));
    if (bundle.getBundleId() == Constants.SYSTEM_BUNDLE_ID
        || affected.contains(context.getBundle())) {
      throw new ThawException(
          "swap itself stands on " + name + ". Use update and refresh, or restart the container.");
    }
    String old = name + " " + bundle.getVersion();
    List<Bundle> active = affected.stream().filter(b -> b.getState() == Bundle.ACTIVE).toList();
    Trial trial = Trial.ofSuccessorTo(bundle, context, bindings, patience);
    Path kept = Files.createTempFile("thaw-swap-", ".jar");
    try {
      Jars.save(bundle, kept);
      try {
        long began = System.nanoTime();
        update(bundle, jar, active);
        long millis = Duration.ofNanos(System.nanoTime() - began).toMillis();
        return "Swapped %s for %s in %d ms; %s."
            .formatted(old, bundle.getVersion(), millis, trial.judge(bundle));
      } catch (BundleException | ThawException failure) {
        throw rollBack(bundle, kept, active, old, failure);
      }
    } finally {
      Files.delete(kept);
    }
  }

  String add(Path jar) throws IOException, InterruptedException {
    Trial trial = Trial.ofNewcomer(context, bindings, patience);
    Bundle bundle;
    try (InputStream in = Files.newInputStream(jar)) {
      bundle = context.installBundle(jar.toUri().toString(), in);
    } catch (BundleException e) {
      throw new ThawException("Cannot install " + jar + ": " + Failures.reason(e), e);
    }
    String name = bundle.getSymbolicName() + " " + bundle.getVersion();
    try {
      bundle.start();
      return "Added %s; %s.".formatted(name, trial.judge(bundle));
    } catch (BundleException | ThawException failure) {
      try {
        bundle.uninstall();
      } catch (BundleException e) {
        throw new ThawException("Cannot remove " + name + " again: " + Failures.reason(e), e);
      }
      throw new ThawException("Removed " + name + " again: " + Failures.reason(failure), failure);
    }
  }

  private ThawException rollBack(
      Bundle bundle, Path kept, List<Bundle> active, String old, Exception failure)
      throws IOException, InterruptedException {
    String why = Failures.reason(failure);
    try {
      update(bundle, kept, active);
      return new ThawException("Rolled back to " + old + ": " + why, failure);
    } catch (BundleException e) {
      return new ThawException(
          "%s Going back to %s failed too: %s".formatted(why, old, Failures.reason(e)), e);
    }
  }

  /** Leaves the bundle started, and those of its users that were {@code active}. */
  private void update(Bundle bundle, Path jar, List<Bundle> active)
      throws IOException, BundleException, InterruptedException {
    try (InputStream in = Files.newInputStream(jar)) {
      bundle.update(in);
    }
    // Only a bundle whose packages others import has an old revision left in use.
    if (wiring().getRemovalPendingBundles().contains(bundle)) {
      CountDownLatch refreshed = new CountDownLatch(1);
      wiring().refreshBundles(List.of(bundle), _ -> refreshed.countDown());
      refreshed.await();
    }
    bundle.start(Bundle.START_TRANSIENT);
    for (Bundle user : active) {
      user.start(Bundle.START_TRANSIENT);
    }
  }

  private FrameworkWiring wiring() {
    return context.getBundle(Constants.SYSTEM_BUNDLE_ID).adapt(FrameworkWiring.class);
  }
}
