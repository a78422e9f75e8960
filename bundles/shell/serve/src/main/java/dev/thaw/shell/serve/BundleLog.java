package dev.thaw.shell.serve;

import org.osgi.framework.Bundle;
import org.osgi.framework.BundleEvent;
import org.osgi.framework.SynchronousBundleListener;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells of the bundles that start and stop while the server runs. */
final class BundleLog implements SynchronousBundleListener {
  private static final Logger LOG = LoggerFactory.getLogger(BundleLog.class);

  @Override
  public void bundleChanged(BundleEvent event) {
    Bundle bundle = event.getBundle();
    switch (event.getType()) {
      case BundleEvent.STARTED ->
          LOG.info("Started {} {}", bundle.getSymbolicName(), bundle.getVersion());
      case BundleEvent.STOPPED ->
          LOG.info("Stopped {} {}", bundle.getSymbolicName(), bundle.getVersion());
      default -> {}
    }
  }
}
