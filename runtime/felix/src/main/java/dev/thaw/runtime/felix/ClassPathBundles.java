package dev.thaw.runtime.felix;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.osgi.framework.BundleActivator;
import org.osgi.framework.connect.ConnectContent;
import org.osgi.framework.connect.ConnectModule;
import org.osgi.framework.connect.ModuleConnector;

/**
 * OSGi Connect for bundles whose jars are on the class path too. They are resolved and started as
 * usual, but their classes come from the JVM's own loader, the only one whose lambdas the AOT cache
 * links. Such a bundle's code cannot be replaced, and it cannot see into any other kind of bundle.
 */
final class ClassPathBundles implements ModuleConnector {
  private final Map<String, BundleJar> connected = new HashMap<>();

  static boolean holdsAll(List<BundleJar> jars) {
    List<String> classPath =
        List.of(System.getProperty("java.class.path").split(File.pathSeparator, -1));
    return jars.stream().allMatch(jar -> classPath.contains(jar.file().toString()));
  }

  /** The location to install a jar from. */
  String offer(BundleJar jar) {
    String location = "classpath:" + jar.name();
    connected.put(location, jar);
    return location;
  }

  @Override
  public Optional<ConnectModule> connect(String location) {
    return Optional.ofNullable(connected.get(location)).map(Module::new);
  }

  @Override
  public void initialize(File storage, Map<String, String> configuration) {}

  @Override
  public Optional<BundleActivator> newBundleActivator() {
    return Optional.empty();
  }

  private record Module(BundleJar jar) implements ConnectModule {
    @Override
    public ConnectContent getContent() throws IOException {
      return new Content(jar, new ZipFile(jar.file().toFile()));
    }
  }

  private record Content(BundleJar jar, ZipFile zip) implements ConnectContent {
    @Override
    public Optional<Map<String, String>> getHeaders() {
      Map<String, String> headers = new HashMap<>(jar.headers());
      headers.computeIfPresent("Export-Package", (_, exports) -> Clause.withoutUses(exports));
      return Optional.of(headers);
    }

    @Override
    public Iterable<String> getEntries() {
      return zip.stream().map(ZipEntry::getName).toList();
    }

    @Override
    public Optional<ConnectEntry> getEntry(String path) {
      return Optional.ofNullable(zip.getEntry(path)).map(entry -> new Entry(zip, entry));
    }

    @Override
    public Optional<ClassLoader> getClassLoader() {
      return Optional.of(ClassLoader.getSystemClassLoader());
    }

    @Override
    public void open() {}

    @Override
    public void close() throws IOException {
      zip.close();
    }
  }

  private record Entry(ZipFile zip, ZipEntry entry) implements ConnectContent.ConnectEntry {
    @Override
    public String getName() {
      return entry.getName();
    }

    @Override
    public long getContentLength() {
      return entry.getSize();
    }

    @Override
    public long getLastModified() {
      return entry.getTime();
    }

    @Override
    public InputStream getInputStream() throws IOException {
      return zip.getInputStream(entry);
    }
  }
}
