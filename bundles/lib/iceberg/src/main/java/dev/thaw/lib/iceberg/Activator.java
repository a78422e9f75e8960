package dev.thaw.lib.iceberg;

import java.util.List;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.BundleContext;

/**
 * Initialises the classes that look for others through the thread's context class loader, or keep
 * it. Whichever thread came to them first would have a loader that cannot see into this bundle.
 */
public final class Activator implements BundleActivator {
  private static final List<String> REGISTRIES =
      List.of(
          "org.apache.iceberg.InternalData",
          "org.apache.iceberg.formats.FormatModelRegistry",
          "org.apache.iceberg.util.ThreadPools",
          "org.apache.hadoop.conf.Configuration");

  @Override
  public void start(BundleContext context) throws ClassNotFoundException {
    Thread thread = Thread.currentThread();
    ClassLoader before = thread.getContextClassLoader();
    thread.setContextClassLoader(Activator.class.getClassLoader());
    try {
      for (String registry : REGISTRIES) {
        Class.forName(registry);
      }
    } finally {
      thread.setContextClassLoader(before);
    }
  }

  @Override
  public void stop(BundleContext context) {}
}
