package dev.thaw.runtime.felix;

import dev.thaw.shell.Failures;
import java.util.Locale;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.event.Level;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Decides what reaches standard error through slf4j. The libraries that Thaw embeds log failures
 * that they also throw, so they are heard only when debugging.
 */
public final class Logging implements SLF4JServiceProvider {
  private static final String LEVEL = "thaw.log";
  private static final String[] LIBRARIES = {
    "org.apache.", "software.amazon.", "com.google.", "com.azure.", "com.zaxxer.", "io.grpc."
  };

  private final IMarkerFactory markers = new BasicMarkerFactory();
  private final MDCAdapter context = new NOPMDCAdapter();

  /** Call before anything logs. {@code -Dthaw.log=LEVEL} overrides the level. */
  static void configure(Level level) {
    System.getProperties().putIfAbsent(LEVEL, Failures.isDebugging() ? "debug" : level.name());
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    Level level = Level.valueOf(System.getProperty(LEVEL, "warn").toUpperCase(Locale.ROOT));
    return name -> {
      if (!isLibrary(name)) {
        return new LineLogger(name, level);
      }
      return Failures.isDebugging() ? new LineLogger(name, Level.INFO) : NOPLogger.NOP_LOGGER;
    };
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return markers;
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return context;
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0.99";
  }

  @Override
  public void initialize() {}

  private static boolean isLibrary(String logger) {
    for (String prefix : LIBRARIES) {
      if (logger.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }
}
