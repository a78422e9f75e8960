package dev.thaw.runtime.felix;

import dev.thaw.shell.Failures;

/** What reaches standard error through slf4j. */
final class Logging {
  private Logging() {}

  /** Libraries log failures that they also throw, so they are heard only when debugging. */
  static void configure() {
    set("defaultLogLevel", Failures.isDebugging() ? "info" : "off");
    set("log.dev.thaw", Failures.isDebugging() ? "debug" : "warn");
  }

  private static void set(String option, String value) {
    System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + option, value);
  }
}
