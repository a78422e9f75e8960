package dev.thaw.changelog.tables;

import dev.thaw.base.ThawException;
import java.util.HashMap;
import java.util.Map;

/** Iceberg's {@code env:NAME} values, for every kind of catalog and for storage. */
final class Environment {
  private static final String PREFIX = "env:";

  private Environment() {}

  static Map<String, String> resolve(Map<String, String> properties) {
    Map<String, String> resolved = new HashMap<>(properties);
    resolved.replaceAll(Environment::resolve);
    return resolved;
  }

  static String resolve(String key, String value) {
    return value.startsWith(PREFIX) ? read(key, value) : value;
  }

  private static String read(String key, String reference) {
    String variable = reference.substring(PREFIX.length());
    String value = System.getenv(variable);
    if (value == null) {
      throw new ThawException(
          "The property %s needs the environment variable %s, which is not set."
              .formatted(key, variable));
    }
    return value;
  }
}
