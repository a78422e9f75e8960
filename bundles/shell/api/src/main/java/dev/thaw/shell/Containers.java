package dev.thaw.shell;

import java.util.Arrays;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;

/** What a command may need to know about the container that it runs in. */
public final class Containers {
  private Containers() {}

  /**
   * Whether the container ends when this command returns. Our launcher starts the shell's bundle,
   * or the demo's, only where more commands follow.
   */
  public static boolean endsWithTheCommand(BundleContext context) {
    return context.getProperty("thaw.home") != null
        && Arrays.stream(context.getBundles())
            .map(Bundle::getSymbolicName)
            .noneMatch(name -> String.valueOf(name).matches("dev\\.thaw\\.shell\\.(gogo|demo)"));
  }
}
