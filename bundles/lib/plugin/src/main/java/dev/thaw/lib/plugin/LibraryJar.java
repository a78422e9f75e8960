package dev.thaw.lib.plugin;

import aQute.bnd.header.Parameters;
import aQute.bnd.version.MavenVersion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.jar.JarFile;
import java.util.jar.Manifest;

/** One jar that goes into a library bundle. */
record LibraryJar(String name, String version, Path file) {
  static String osgiVersion(String mavenVersion) {
    return MavenVersion.parseMavenString(mavenVersion).getOSGiVersion().toString();
  }

  /** The versions that the jar gives its packages, which are those that its users will import. */
  Map<String, String> declaredVersions() throws IOException {
    Map<String, String> versions = new HashMap<>();
    try (JarFile jar = new JarFile(file.toFile(), false)) {
      Manifest manifest = jar.getManifest();
      if (manifest != null) {
        new Parameters(manifest.getMainAttributes().getValue("Export-Package"))
            .forEach((name, attributes) -> versions.put(name, attributes.getVersion()));
      }
    }
    return versions;
  }
}
