package dev.thaw.runtime.flink.bridge;

import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The engine's class loader. It reads the jars within the connector's own, and shares with the job
 * only Flink, the logger and this connector's outer classes.
 */
final class Isolation extends URLClassLoader {
  private static final String JARS = "META-INF/thaw";
  private static final String CONNECTOR = "dev.thaw.runtime.flink.";
  private static final String ENGINE = CONNECTOR + "engine.";
  private static final List<String> SHARED = List.of("org.apache.flink.", "org.slf4j.", CONNECTOR);

  private static @Nullable Engine engine;

  static {
    registerAsParallelCapable();
  }

  private Isolation(URL[] jars) {
    super("thaw", jars, getPlatformClassLoader());
  }

  static synchronized Engine engine() {
    if (engine == null) {
      try {
        Isolation loader = new Isolation(classPath());
        Object inner = loader.loadClass(ENGINE + "BundledEngine").getConstructor().newInstance();
        engine = (Engine) loader.entrance(Engine.class, inner);
      } catch (IOException | URISyntaxException | ReflectiveOperationException e) {
        throw new IllegalStateException("Cannot load the libraries in Thaw's jar: " + e, e);
      }
    }
    return engine;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    return SHARED.stream().anyMatch(name::startsWith) && !name.startsWith(ENGINE)
        ? Isolation.class.getClassLoader().loadClass(name)
        : super.loadClass(name, resolve);
  }

  /**
   * Libraries find classes through the thread, so each call runs with this loader as its context.
   * So do the calls of what it opens.
   */
  private Object entrance(Class<?> type, Object inner) {
    return Proxy.newProxyInstance(
        type.getClassLoader(),
        new Class<?>[] {type},
        (_, method, arguments) -> {
          Thread thread = Thread.currentThread();
          ClassLoader outer = thread.getContextClassLoader();
          thread.setContextClassLoader(this);
          try {
            Object result = method.invoke(inner, arguments);
            return result instanceof AutoCloseable
                ? entrance(method.getReturnType(), result)
                : result;
          } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
          } finally {
            thread.setContextClassLoader(outer);
          }
        });
  }

  private static URL[] classPath() throws IOException, URISyntaxException {
    Path own = Path.of(Isolation.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    List<URL> urls = new ArrayList<>(List.of(own.toUri().toURL()));
    for (Path jar : Files.isDirectory(own) ? list(own.resolve(JARS)) : unpack(own)) {
      urls.add(jar.toUri().toURL());
    }
    return urls.toArray(URL[]::new);
  }

  /** The JDK reads no jar within a jar. */
  private static List<Path> unpack(Path connector) throws IOException {
    Path folder = Files.createTempDirectory("thaw-flink-");
    folder.toFile().deleteOnExit();
    try (FileSystem contents = FileSystems.newFileSystem(connector)) {
      for (Path jar : list(contents.getPath(JARS))) {
        Path copy = folder.resolve(jar.getFileName().toString());
        copy.toFile().deleteOnExit();
        Files.copy(jar, copy);
      }
    }
    return list(folder);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> jars = Files.list(folder)) {
      return jars.sorted().toList();
    }
  }
}
