package dev.thaw.runtime.felix;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Command;
import dev.thaw.shell.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleRevision;
import org.osgi.framework.wiring.FrameworkWiring;

/** A Felix that belongs to this process alone, and leaves nothing behind. */
final class Container implements AutoCloseable {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(45);

  private final Installation installation;
  private final ClassPathBundles classPath = new ClassPathBundles();
  private final Path cache;
  private final Felix felix;
  private List<BundleJar> started = List.of();

  Container(Installation installation) throws IOException {
    this.installation = installation;
    String packages = installation.libraryPackages();
    cache = newPrivateFolder();
    Map<String, String> properties = new HashMap<>();
    properties.put(Constants.FRAMEWORK_STORAGE, cache.resolve("bundles").toString());
    properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, packages);
    properties.put("felix.resolver.parallelism", "1");
    properties.put("felix.cache.locking", "false");
    properties.put("felix.service.urlhandlers", "false");
    // File Install always watches one folder. The serve command gives it those that matter.
    properties.put(
        "felix.fileinstall.dir", Files.createDirectory(cache.resolve("none")).toString());
    properties.put("felix.fileinstall.tmpdir", cache.resolve("fileinstall").toString());
    properties.put("felix.fileinstall.enableConfigSave", "false");
    properties.put("felix.fileinstall.configEncoding", "UTF-8");
    properties.put("felix.fileinstall.optionalImportRefreshScope", "none");
    properties.put("felix.fileinstall.log.level", "2");
    felix = new Felix(properties, classPath);
  }

  /** Returns when the bundles' services are registered, so a command finds all its providers. */
  void start(List<BundleJar> jars) throws BundleException {
    started = jars;
    felix.start();
    List<Bundle> bundles = new ArrayList<>();
    boolean connected = ClassPathBundles.holdsAll(jars);
    boolean swaps =
        jars.stream().anyMatch(jar -> jar.offers().contains(BundleJar.COMMAND + "swap"));
    for (BundleJar jar : jars) {
      // A jar that is to be swapped may be overwritten first, so Felix needs a copy of its own.
      boolean copied = swaps && jar.name().matches("dev\\.thaw\\.(?!lib\\.).*");
      String location =
          connected ? classPath.offer(jar) : (copied ? "" : "reference:") + jar.file().toUri();
      bundles.add(felix.getBundleContext().installBundle(location));
    }
    // All in one go, which is quicker. A bundle that is left out tells why when it is started.
    felix.adapt(FrameworkWiring.class).resolveBundles(bundles);
    for (Bundle bundle : bundles) {
      try {
        if (bundle.adapt(BundleRevision.class).getTypes() != BundleRevision.TYPE_FRAGMENT) {
          bundle.start(Bundle.START_TRANSIENT);
        }
      } catch (BundleException e) {
        throw new ThawException(
            "Cannot start %s: %s".formatted(bundle.getSymbolicName(), Failures.reason(e)), e);
      }
    }
  }

  Command command(String name) {
    BundleContext context = felix.getBundleContext();
    try {
      // "All", because the class path may hold its own copy of a service's other interfaces.
      ServiceReference<?>[] references =
          context.getAllServiceReferences(Command.class.getName(), "(command.name=" + name + ")");
      if (references != null && context.getService(references[0]) instanceof Command command) {
        return command;
      }
    } catch (InvalidSyntaxException e) {
      throw new IllegalArgumentException(name + " cannot be the name of a command", e);
    }
    throw new ThawException("The command " + name + " did not start." + absentServices());
  }

  SortedMap<String, Command> commands() {
    SortedMap<String, Command> commands = new TreeMap<>();
    installation.commands().forEach(name -> commands.put(name, command(name)));
    return commands;
  }

  @Override
  public void close() throws BundleException, IOException {
    // An interrupt was meant for the command, which has returned.
    var _ = Thread.interrupted();
    try {
      felix.stop();
      felix.waitForStop(STOP_LIMIT.toMillis());
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    } finally {
      try (Stream<Path> files = Files.walk(cache)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(file);
        }
      }
    }
  }

  private String absentServices() {
    List<String> absent =
        started.stream()
            .flatMap(jar -> jar.needs().stream())
            .filter(need -> need.startsWith("osgi.service "))
            .filter(need -> started.stream().noneMatch(jar -> jar.offers().contains(need)))
            .map(need -> need.substring(need.lastIndexOf('.') + 1))
            .distinct()
            .toList();
    return absent.isEmpty()
        ? ""
        : " No bundle provides the service " + String.join(" or ", absent) + ".";
  }

  /**
   * As {@code Files.createTempDirectory}, without the time that {@code SecureRandom} takes to
   * start.
   */
  private static Path newPrivateFolder() throws IOException {
    String name = "thaw-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
    return Files.createDirectory(
        Path.of(System.getProperty("java.io.tmpdir"), name),
        PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
  }
}
