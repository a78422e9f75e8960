package dev.thaw.shell.swap;

import dev.thaw.base.ThawException;
import dev.thaw.shell.Failures;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Enumeration;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.osgi.framework.Bundle;
import org.osgi.framework.Constants;

/** Bundles as files. */
final class Jars {
  private Jars() {}

  static String symbolicName(Path file) {
    try (JarFile jar = new JarFile(file.toFile())) {
      Manifest manifest = jar.getManifest();
      String header =
          manifest == null
              ? null
              : manifest.getMainAttributes().getValue(Constants.BUNDLE_SYMBOLICNAME);
      if (header == null) {
        throw new ThawException(file + " is not a bundle: it has no Bundle-SymbolicName.");
      }
      return header.replaceFirst(";.*", "").strip();
    } catch (IOException e) {
      throw new ThawException("Cannot read the jar " + file + ": " + Failures.reason(e), e);
    }
  }

  /** Writes out the revision that is running, whose own jar may be gone or replaced by now. */
  static void save(Bundle bundle, Path file) {
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(file)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      copy(bundle, JarFile.MANIFEST_NAME, zip);
      copyFolder(bundle, "/", zip);
    } catch (IOException e) {
      throw ThawException.because(
          "Cannot keep a copy of " + bundle.getSymbolicName() + " to go back to", e);
    }
  }

  private static void copyFolder(Bundle bundle, String folder, ZipOutputStream zip)
      throws IOException {
    Enumeration<String> paths = bundle.getEntryPaths(folder);
    if (paths == null) {
      return;
    }
    for (String path : Collections.list(paths)) {
      if (path.endsWith("/")) {
        zip.putNextEntry(new ZipEntry(path));
        copyFolder(bundle, path, zip);
      } else if (!path.equals(JarFile.MANIFEST_NAME)) {
        copy(bundle, path, zip);
      }
    }
  }

  private static void copy(Bundle bundle, String path, ZipOutputStream zip) throws IOException {
    URL entry = bundle.getEntry(path);
    if (entry == null) {
      throw new IOException("its entry " + path + " cannot be read");
    }
    zip.putNextEntry(new ZipEntry(path));
    try (InputStream in = entry.openStream()) {
      in.transferTo(zip);
    }
  }
}
