package dev.thaw.runtime.felix;

import static java.util.Collections.disjoint;
import static java.util.Objects.requireNonNull;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;

/** The bundles under Thaw's home folder, which is never written to. */
final class Installation {
  private final List<BundleJar> libraries;
  private final List<BundleJar> bundles;

  /**
   * The installation at {@code home}.
   *
   * @param deployed whether to take in deploy/, which a server leaves to File Install
   * @param without the symbolic names of bundles to leave out
   */
  Installation(Path home, boolean deployed, List<String> without) throws IOException {
    libraries = read(home.resolve("lib"));
    bundles = read(home.resolve("bundles"));
    if (deployed && Files.isDirectory(home.resolve("deploy"))) {
      for (BundleJar plugin : read(home.resolve("deploy"))) {
        bundles.removeIf(replaced -> replaced.name().equals(plugin.name()));
        bundles.add(plugin);
      }
    }
    List<String> names = bundles.stream().map(BundleJar::name).toList();
    for (String name : without) {
      if (!names.contains(name)) {
        throw new ThawException(
            "THAW_WITHOUT: there is no bundle " + name + ". " + Names.suggest(name, names));
      }
      bundles.removeIf(bundle -> bundle.name().equals(name));
    }
  }

  static Installation ofThisProcess(boolean deployed) throws IOException {
    String without = System.getenv().getOrDefault("THAW_WITHOUT", "");
    return new Installation(
        home(),
        deployed,
        Arrays.stream(without.split(",")).map(String::strip).filter(n -> !n.isEmpty()).toList());
  }

  static Path home() {
    return Path.of(requireNonNull(System.getProperty("thaw.home"), "thaw.home is not set"));
  }

  static String version() {
    return Installation.class.getPackage().getImplementationVersion();
  }

  NavigableSet<String> commands() {
    NavigableSet<String> names = new TreeSet<>();
    for (BundleJar bundle : bundles) {
      for (String offer : bundle.offers()) {
        if (offer.startsWith(BundleJar.COMMAND)) {
          names.add(offer.substring(BundleJar.COMMAND.length()));
        }
      }
    }
    return names;
  }

  /** Leaves out all that one command can do without, such as the other commands. */
  void keepOnly(String command) {
    bundles.removeIf(bundle ->
        !bundle.offers().contains(BundleJar.COMMAND + command)
            && bundle.offers().stream().anyMatch(offer -> offer.startsWith(BundleJar.COMMAND)));
    bundles.retainAll(neededBy(List.of(command)));
  }

  /** The bundles of these commands, and all that they can use. */
  List<BundleJar> neededBy(Collection<String> commands) {
    List<BundleJar> ordered = new ArrayList<>();
    Set<String> needs = new HashSet<>();
    commands.forEach(command -> needs.add(BundleJar.COMMAND + command));
    provide(needs, new HashSet<>(), ordered);
    return ordered;
  }

  List<BundleJar> everything() {
    List<BundleJar> ordered = new ArrayList<>();
    Set<Path> visited = new HashSet<>();
    bundles.forEach(bundle -> add(bundle, visited, ordered));
    return ordered;
  }

  /** What the jars in lib/ export, for the framework to offer as its own. */
  String libraryPackages() {
    List<String> exports = new ArrayList<>();
    for (BundleJar library : libraries) {
      String exported = library.headers().get("Export-Package");
      if (exported != null && !library.name().equals("org.apache.felix.framework")) {
        exports.add(exported);
      }
    }
    return Clause.withoutUses(String.join(",", exports));
  }

  private void provide(Set<String> needs, Set<Path> visited, List<BundleJar> ordered) {
    libraries.forEach(library -> needs.removeAll(library.offers()));
    for (BundleJar bundle : bundles) {
      if (!disjoint(bundle.offers(), needs)) {
        add(bundle, visited, ordered);
      }
    }
  }

  /** Adds a bundle after those that it needs. */
  private void add(BundleJar bundle, Set<Path> visited, List<BundleJar> ordered) {
    if (visited.add(bundle.file())) {
      provide(bundle.needs(), visited, ordered);
      ordered.add(bundle);
    }
  }

  private static List<BundleJar> read(Path folder) throws IOException {
    NavigableSet<Path> jars = new TreeSet<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "*.jar")) {
      files.forEach(jars::add);
    }
    return new ArrayList<>(jars.stream().map(BundleJar::read).toList());
  }
}
