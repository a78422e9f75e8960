package dev.thaw.lib.plugin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import aQute.bnd.osgi.Instructions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;

/**
 * Many jars as one. Service lists are joined, licences are kept under the name of their jar, and of
 * any other entry the first copy wins, as on a class path.
 */
final class FlatBundle {
  static final String LICENCES = "META-INF/licenses/";

  private static final LocalDateTime FIXED_TIME = LocalDateTime.of(2000, 1, 1, 0, 0);
  private static final Pattern LICENCE =
      Pattern.compile("(?i)(META-INF/)?[^/]*(LICEN[CS]E|NOTICE)[^/]*(?<!\\.class)");
  private static final Pattern OF_ONE_JAR =
      Pattern.compile(
          "(.*/)?(module-info\\.class|OSGI-INF/MANIFEST\\.MF)"
              + "|META-INF/(MANIFEST\\.MF|INDEX\\.LIST|[^/]*\\.(SF|RSA|DSA|EC)|native-image/.*)");

  private final Path classes;
  private final List<LibraryJar> jars;
  private final Instructions exports;
  private final Instructions omit;

  FlatBundle(Path classes, List<LibraryJar> jars, String exports, String omit) {
    this.classes = classes;
    this.jars = jars;
    this.exports = new Instructions(exports);
    this.omit = new Instructions(omit);
  }

  static boolean isLicence(String entry) {
    return LICENCE.matcher(entry).matches();
  }

  /** Text that changes whenever the bundle's contents would. */
  String fingerprint() throws IOException {
    StringBuilder text =
        new StringBuilder(OF_ONE_JAR.pattern()).append(exports.keySet()).append(omit.keySet());
    for (LibraryJar jar : jars) {
      text.append('\n').append(jar).append(Files.size(jar.file()));
    }
    ownEntries().forEach((name, bytes) -> text.append('\n').append(name + Arrays.hashCode(bytes)));
    return text.toString();
  }

  void write(Path bundle, Map<String, String> headers) throws IOException {
    SortedMap<String, byte[]> own = ownEntries();
    Set<String> written = new HashSet<>(own.keySet());
    SortedMap<String, String> services = new TreeMap<>();
    try (ZipArchiveOutputStream out = new ZipArchiveOutputStream(bundle)) {
      add(out, JarFile.MANIFEST_NAME, manifest(headers));
      for (Map.Entry<String, byte[]> entry : own.entrySet()) {
        add(out, entry.getKey(), entry.getValue());
      }
      for (LibraryJar jar : jars) {
        copy(jar, out, written, services);
      }
      for (Map.Entry<String, String> service : services.entrySet()) {
        add(out, service.getKey(), service.getValue().getBytes(UTF_8));
      }
    }
  }

  private void copy(
      LibraryJar jar, ZipArchiveOutputStream out, Set<String> written, Map<String, String> services)
      throws IOException {
    try (ZipFile in = ZipFile.builder().setPath(jar.file()).get()) {
      for (ZipArchiveEntry entry : Collections.list(in.getEntries())) {
        String name = entry.getName();
        if (entry.isDirectory() || !isKept(name)) {
          continue;
        }
        if (name.startsWith("META-INF/services/")) {
          String providers = new String(in.getInputStream(entry).readAllBytes(), UTF_8);
          services.merge(name, providers, (first, second) -> first + "\n" + second);
        } else if (isLicence(name)) {
          String kept = LICENCES + jar.name() + "/" + Path.of(name).getFileName();
          if (written.add(kept)) {
            add(out, kept, in.getInputStream(entry).readAllBytes());
          }
        } else if (written.add(name)) {
          out.addRawArchiveEntry(entry, in.getRawInputStream(entry));
        }
      }
    }
  }

  private boolean isKept(String entry) {
    return !OF_ONE_JAR.matcher(entry).matches() && (omit.isEmpty() || !omit.matches(entry));
  }

  private byte[] manifest(Map<String, String> headers) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    headers.forEach(manifest.getMainAttributes()::putValue);
    manifest.getMainAttributes().putValue("Export-Package", exportHeader());
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    manifest.write(bytes);
    return bytes.toByteArray();
  }

  private String exportHeader() throws IOException {
    SortedMap<String, String> versions = new TreeMap<>();
    for (LibraryJar jar : jars) {
      Map<String, String> declared = jar.declaredVersions();
      String otherwise = LibraryJar.osgiVersion(jar.version());
      try (JarFile in = new JarFile(jar.file().toFile(), false)) {
        in.stream()
            .map(entry -> entry.getName())
            .filter(name -> name.endsWith(".class") && name.contains("/") && isKept(name))
            .map(name -> name.substring(0, name.lastIndexOf('/')).replace('/', '.'))
            .distinct()
            .filter(name -> !name.startsWith("META-INF") && exports.matches(name))
            .forEach(p -> versions.putIfAbsent(p, requireNonNullElse(declared.get(p), otherwise)));
      }
    }
    return versions.entrySet().stream()
        .map(export -> export.getKey() + ";version=" + export.getValue())
        .collect(joining(","));
  }

  private SortedMap<String, byte[]> ownEntries() throws IOException {
    SortedMap<String, byte[]> entries = new TreeMap<>();
    if (Files.isDirectory(classes)) {
      try (Stream<Path> files = Files.walk(classes)) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          String name = classes.relativize(file).toString().replace('\\', '/');
          entries.put(name, Files.readAllBytes(file));
        }
      }
    }
    return entries;
  }

  private static void add(ZipArchiveOutputStream out, String name, byte[] bytes)
      throws IOException {
    ZipArchiveEntry entry = new ZipArchiveEntry(name);
    entry.setTimeLocal(FIXED_TIME);
    out.putArchiveEntry(entry);
    out.write(bytes);
    out.closeArchiveEntry();
  }
}
