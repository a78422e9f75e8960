package dev.thaw.shell;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Felix's account of why a bundle does not resolve, in plain words. */
final class Resolution {
  private static final Pattern MISSING =
      Pattern.compile("missing requirement \\[(\\S+) .*?\\)\\] ([\\w.]+); (\\(\\S*\\))");

  private Resolution() {}

  /** Of a chain of bundles that wait for each other, the last one's need is the cause. */
  static Optional<String> explain(String message) {
    List<MatchResult> missing = MISSING.matcher(message).results().toList();
    if (missing.isEmpty()) {
      return Optional.empty();
    }
    MatchResult cause = missing.getLast();
    String namespace = cause.group(2);
    String filter = cause.group(3);
    String name = find("\\(" + Pattern.quote(namespace) + "=([^)]*)", filter).orElse(filter);
    String need =
        switch (namespace) {
          case "osgi.wiring.package" -> "the package " + name + versions(filter);
          case "osgi.wiring.bundle", "osgi.wiring.host" -> "the bundle " + name + versions(filter);
          case "osgi.ee" -> "Java " + find("\\(version=([^)]*)", filter).orElse(filter);
          default -> namespace + " " + name + versions(filter);
        };
    return Optional.of(cause.group(1) + " needs " + need + ", which nothing here provides.");
  }

  private static String versions(String filter) {
    return find("(?<!!)\\((?:bundle-)?version>=([^)]*)", filter)
            .map(v -> " from version " + v)
            .orElse("")
        + find("!\\((?:bundle-)?version>=([^)]*)", filter).map(v -> " and before " + v).orElse("");
  }

  private static Optional<String> find(String regex, String text) {
    return Pattern.compile(regex).matcher(text).results().findFirst().map(m -> m.group(1));
  }
}
