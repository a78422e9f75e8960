package dev.thaw.runtime.felix;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Command;
import dev.thaw.shell.Failures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.felix.framework.Felix;
import org.osgi.framework.Bundle;
import org.osgi.framework.BundleContext;
import org.osgi.framework.BundleException;
import org.osgi.framework.Constants;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.framework.ServiceReference;
import org.osgi.framework.wiring.BundleRevision;

/** A Felix that belongs to this process alone, and leaves nothing behind. */
final class Container implements AutoCloseable {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(45);

  private final Installation installation;
  private final Path cache;
  private final Felix felix;

  Container(Installation installation) throws IOException {
    this.installation = installation;
    String packages = installation.classPathPackages();
    cache = Files.createTempDirectory("thaw-");
    Map<String, String> properties = new HashMap<>();
    properties.put(Constants.FRAMEWORK_STORAGE, cache.resolve("bundles").toString());
    properties.put(Constants.FRAMEWORK_SYSTEMPACKAGES_EXTRA, packages);
    properties.put("felix.cache.locking", "false");
    properties.put("felix.service.urlhandlers", "false");
    // File Install always watches one folder. The serve command gives it those that matter.
    properties.put("felix.fileinstall.dir", cache.resolve("nothing").toString());
    properties.put("felix.fileinstall.tmpdir", cache.resolve("fileinstall").toString());
    properties.put("felix.fileinstall.enableConfigSave", "false");
    properties.put("felix.fileinstall.optionalImportRefreshScope", "none");
    properties.put("felix.fileinstall.log.level", "2");
    felix = new Felix(properties);
  }

  /** Returns when the bundles' services are registered, so a command finds all its providers. */
  void start(List<BundleJar> jars) throws BundleException {
    felix.start();
    List<Bundle> bundles = new ArrayList<>();
    for (BundleJar jar : jars) {
      bundles.add(felix.getBundleContext().installBundle("reference:" + jar.file().toUri()));
    }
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
      for (ServiceReference<Command> reference :
          context.getServiceReferences(Command.class, "(command.name=" + name + ")")) {
        Command command = context.getService(reference);
        if (command != null) {
          return command;
        }
      }
    } catch (InvalidSyntaxException e) {
      throw new IllegalArgumentException(name + " cannot be the name of a command", e);
    }
    throw new ThawException("The command " + name + " did not start.");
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
}
