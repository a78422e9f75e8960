package dev.thaw.lib.plugin;

import aQute.bnd.osgi.repository.SimpleIndexer;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;

/** Writes an OSGi repository index of a distribution's bundles, and the licences in them. */
@Mojo(name = "describe", defaultPhase = LifecyclePhase.PACKAGE, threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class DescribeMojo extends AbstractMojo {
  @Parameter(required = true)
  private File distribution;

  @Parameter(defaultValue = "${project.build.directory}/described")
  private File output;

  @Override
  public void execute() throws MojoExecutionException {
    try (Stream<Path> files = Files.walk(distribution.toPath(), 2)) {
      List<File> jars =
          files.map(Path::toFile).filter(file -> file.getName().endsWith(".jar")).sorted().toList();
      Files.createDirectories(output.toPath());
      new SimpleIndexer()
          .name("Thaw")
          .increment(0)
          .base(distribution.toURI())
          .files(jars)
          .index(new File(output, "index.xml"));
      for (File jar : jars) {
        copyLicences(jar);
      }
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot describe " + distribution, e);
    }
  }

  private void copyLicences(File file) throws IOException {
    Path licences = output.toPath().resolve("licenses");
    try (JarFile jar = new JarFile(file, false)) {
      for (JarEntry entry : Collections.list(jar.entries())) {
        Path path = Path.of(entry.getName());
        boolean embedded =
            entry.getName().startsWith(FlatBundle.LICENCES) && path.getNameCount() == 4;
        if (!entry.isDirectory() && (embedded || FlatBundle.isLicence(entry.getName()))) {
          String owner = embedded ? path.getName(2).toString() : file.getName().replace(".jar", "");
          Path folder = Files.createDirectories(licences.resolve(owner));
          Files.write(folder.resolve(path.getFileName()), jar.getInputStream(entry).readAllBytes());
        }
      }
    }
  }
}
