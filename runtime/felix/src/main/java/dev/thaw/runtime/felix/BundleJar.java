package dev.thaw.runtime.felix;

import dev.thaw.base.ThawException;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.jar.JarInputStream;
import java.util.jar.Manifest;
import org.apache.felix.framework.Logger;
import org.apache.felix.framework.capabilityset.CapabilitySet;
import org.apache.felix.framework.util.manifestparser.ManifestParser;
import org.apache.felix.framework.wiring.BundleRequirementImpl;
import org.osgi.framework.BundleException;
import org.osgi.framework.wiring.BundleCapability;
import org.osgi.framework.wiring.BundleRequirement;

/** A bundle that is not installed yet, as its manifest describes it. */
final class BundleJar {
  private static final String COMMAND = "dev.thaw.command";

  private final Path file;
  private final ManifestParser manifest;

  private BundleJar(Path file, ManifestParser manifest) {
    this.file = file;
    this.manifest = manifest;
  }

  static BundleJar read(Path file) {
    try {
      return new BundleJar(file, new ManifestParser(new Logger(), Map.of(), null, headers(file)));
    } catch (IOException | BundleException e) {
      throw ThawException.because("Cannot read the bundle " + file, e);
    }
  }

  /** Reads only the start of the jar, where a bundle has its manifest. */
  static Map<String, Object> headers(Path file) throws IOException {
    try (JarInputStream jar =
        new JarInputStream(new BufferedInputStream(Files.newInputStream(file)), false)) {
      Manifest manifest = jar.getManifest();
      if (manifest == null) {
        throw new IOException("it is not a jar that starts with a manifest");
      }
      Map<String, Object> headers = new HashMap<>();
      manifest.getMainAttributes().forEach((name, value) -> headers.put(name.toString(), value));
      return headers;
    }
  }

  Path file() {
    return file;
  }

  String name() {
    return String.valueOf(manifest.getSymbolicName());
  }

  List<String> commands() {
    List<String> names = new ArrayList<>();
    for (BundleCapability capability : manifest.getCapabilities()) {
      if (capability.getNamespace().equals(COMMAND)) {
        names.add(String.valueOf(capability.getAttributes().get(COMMAND)));
      }
    }
    return names;
  }

  /** Whether this imports a package from the other, or can use one of its services. */
  boolean needs(BundleJar other) {
    for (BundleRequirement need : manifest.getRequirements()) {
      BundleRequirementImpl requirement = (BundleRequirementImpl) need;
      boolean followed =
          need.getNamespace().equals("osgi.service")
              || !(requirement.isOptional()
                  || "dynamic".equals(need.getDirectives().get("resolution")));
      for (BundleCapability offer : other.manifest.getCapabilities()) {
        if (followed
            && offer.getNamespace().equals(need.getNamespace())
            && CapabilitySet.matches(offer, requirement.getFilter())) {
          return true;
        }
      }
    }
    return false;
  }
}
