package dev.thaw.itest.felix;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import aQute.bnd.osgi.Builder;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** The example in docs/plugin, built with javac and bnd against the distribution's jars. */
final class Plugin {
  static final Path DOCS = Path.of("../../docs");

  private Plugin() {}

  static Path build(Path folder, Map<String, String> instructions) throws Exception {
    List<Path> jars = new ArrayList<>(files(Thaw.installation(), ".jar"));
    jars.removeIf(jar -> jar.toString().matches(".*dev\\.thaw\\.lib\\.(?!iceberg).*"));
    Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .filter(jar -> jar.contains("jspecify") || jar.contains("component.annotations"))
        .forEach(jar -> jars.add(Path.of(jar)));
    Path classes = compile(folder, jars, files(DOCS.resolve("plugin/src/main/java"), ".java"));

    try (Builder bnd = new Builder()) {
      bnd.setProperties(DOCS.resolve("plugin/bnd.bnd").toFile());
      bnd.setProperty("Bundle-SymbolicName", "com.example.plugin");
      bnd.setProperty("-includepackage", "com.example.plugin");
      instructions.forEach(bnd::setProperty);
      bnd.addClasspath(classes.toFile());
      for (Path jar : jars) {
        bnd.addClasspath(jar.toFile());
      }
      Path bundle = Files.createTempFile(folder, "plugin", ".jar");
      bnd.build().write(bundle.toFile());
      assertThat(bnd.getErrors()).isEmpty();
      return bundle;
    }
  }

  static Path compile(Path folder, List<Path> classPath, List<Path> sources) throws Exception {
    Path classes = Files.createTempDirectory(folder, "classes");
    String[] arguments =
        Stream.concat(
                Stream.of("-proc:none", "-d", classes.toString(), "-cp", join(classPath)),
                sources.stream().map(Path::toString))
            .toArray(String[]::new);
    assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, arguments))
        .as("javac's exit code")
        .isZero();
    return classes;
  }

  private static String join(List<Path> paths) {
    return paths.stream().map(Path::toString).collect(joining(File.pathSeparator));
  }

  private static List<Path> files(Path folder, String suffix) throws Exception {
    try (Stream<Path> files = Files.walk(folder)) {
      return files.filter(file -> file.toString().endsWith(suffix)).toList();
    }
  }
}
