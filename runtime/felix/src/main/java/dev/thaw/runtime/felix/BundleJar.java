package dev.thaw.runtime.felix;

import dev.thaw.base.ThawException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarInputStream;
import java.util.jar.Manifest;

/**
 * A bundle that is not installed yet, as its manifest describes it. What it offers and needs is
 * known by name only, as "NAMESPACE NAME". That decides what to install; Felix checks the rest.
 */
record BundleJar(Path file, String name, Map<String, String> headers, Set<String> offers) {
  static final String COMMAND = "dev.thaw.command ";

  private static final String PACKAGE = "osgi.wiring.package ";
  private static final String BUNDLE = "osgi.wiring.bundle ";
  private static final String SERVICE = "osgi.service";

  static BundleJar read(Path file) {
    Map<String, String> headers = headers(file);
    List<Clause> identity = Clause.parse(headers.get("Bundle-SymbolicName"));
    if (identity.isEmpty()) {
      throw new ThawException(file + " is not a bundle: it has no Bundle-SymbolicName.");
    }
    Set<String> offers = new HashSet<>();
    offers.add(BUNDLE + identity.getFirst().name());
    for (Clause export : Clause.parse(headers.get("Export-Package"))) {
      offers.add(PACKAGE + export.name());
    }
    for (Clause capability : Clause.parse(headers.get("Provide-Capability"))) {
      for (String name : capability.value(key(capability)).split(",", -1)) {
        offers.add(capability.name() + " " + name);
      }
    }
    return new BundleJar(file, identity.getFirst().name(), headers, offers);
  }

  /** What it cannot resolve without, and every service that it can use. */
  Set<String> needs() {
    Set<String> needs = new HashSet<>();
    for (Clause imported : Clause.parse(headers.get("Import-Package"))) {
      if (!imported.isOptional()) {
        needs.add(PACKAGE + imported.name());
      }
    }
    for (Clause required : Clause.parse(headers.get("Require-Bundle"))) {
      needs.add(BUNDLE + required.name());
    }
    for (Clause requirement : Clause.parse(headers.get("Require-Capability"))) {
      String filter = requirement.value("filter");
      String test = "(" + key(requirement) + "=";
      int start = filter.indexOf(test);
      if (start >= 0 && (requirement.name().equals(SERVICE) || !requirement.isOptional())) {
        String name = filter.substring(start + test.length(), filter.indexOf(')', start));
        needs.add(requirement.name() + " " + name);
      }
    }
    return needs;
  }

  /** The attribute that names a capability. */
  private static String key(Clause clause) {
    return clause.name().equals(SERVICE) ? "objectClass" : clause.name();
  }

  /** Reads only the start of the jar, where a bundle has its manifest. */
  private static Map<String, String> headers(Path file) {
    try (JarInputStream jar =
        new JarInputStream(new BufferedInputStream(Files.newInputStream(file)), false)) {
      Manifest manifest = jar.getManifest();
      if (manifest == null) {
        throw new IOException("it is not a jar that starts with a manifest");
      }
      Map<String, String> headers = new HashMap<>();
      manifest.getMainAttributes().forEach((k, v) -> headers.put(k.toString(), v.toString()));
      return headers;
    } catch (IOException e) {
      throw ThawException.because("Cannot read the bundle " + file, e);
    }
  }
}
