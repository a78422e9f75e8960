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
import java.util.List;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The jars under Thaw's home folder, which is never written to. */
final class Installation {
  private final Path home;
  private final List<BundleJar> bundles = new ArrayList<>();

  /**
   * The installation at {@code home}.
   *
   * @param deployed whether to take in deploy/, which a server leaves to File Install
   * @param without the symbolic names of bundles to leave out
   */
  Installation(Path home, boolean deployed, List<String> without) throws IOException {
    this.home = home;
    for (Path jar : jars("bundles")) {
      bundles.add(BundleJar.read(jar));
    }
    if (deployed && Files.isDirectory(home.resolve("deploy"))) {
      for (Path jar : jars("deploy")) {
        BundleJar plugin = BundleJar.read(jar);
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
    bundles.forEach(bundle -> names.addAll(bundle.commands()));
    return names;
  }

  /** The bundles of these commands, and all that they can use. */
  List<BundleJar> neededBy(Collection<String> commands) {
    return closure(bundles.stream().filter(b -> !disjoint(b.commands(), commands)).toList());
  }

  List<BundleJar> everything() {
    return closure(bundles);
  }

  /** What the jars on the class path export, for the framework to offer as its own. */
  String classPathPackages() throws IOException {
    StringJoiner packages = new StringJoiner(",");
    for (Path jar : jars("lib")) {
      if (!jar.endsWith("org.apache.felix.framework.jar")
          && BundleJar.headers(jar).get("Export-Package") instanceof String exported) {
        packages.add(exported);
      }
    }
    return packages.toString();
  }

  /** The roots and all that they need, each after the bundles that it needs. */
  private List<BundleJar> closure(List<BundleJar> roots) {
    List<BundleJar> unvisited = new ArrayList<>(bundles);
    List<BundleJar> ordered = new ArrayList<>();
    roots.forEach(root -> visit(root, unvisited, ordered));
    return ordered;
  }

  private void visit(BundleJar bundle, List<BundleJar> unvisited, List<BundleJar> ordered) {
    if (unvisited.remove(bundle)) {
      for (BundleJar other : bundles) {
        if (unvisited.contains(other) && bundle.needs(other)) {
          visit(other, unvisited, ordered);
        }
      }
      ordered.add(bundle);
    }
  }

  private NavigableSet<Path> jars(String folder) throws IOException {
    NavigableSet<Path> jars = new TreeSet<>();
    try (DirectoryStream<Path> files = Files.newDirectoryStream(home.resolve(folder), "*.jar")) {
      files.forEach(jars::add);
    }
    return jars;
  }
}
