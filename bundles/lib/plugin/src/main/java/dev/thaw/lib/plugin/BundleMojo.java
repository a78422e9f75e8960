package dev.thaw.lib.plugin;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.maven.plugin.AbstractMojo;
import org.apache.maven.plugin.MojoExecutionException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.apache.maven.project.MavenProject;

/**
 * Merges a module's classes and its run-time dependencies into one bundle with no nested jars. An
 * up-to-date bundle is left untouched.
 */
@Mojo(
    name = "bundle",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
@SuppressWarnings("NullAway.Init") // Maven sets the fields.
public final class BundleMojo extends AbstractMojo {
  /** A library refers to parts of the JDK that a given runtime may lack, and seldom uses them. */
  private static final String JDK_PACKAGES =
      "javax.*,jdk.*,sun.*,com.sun.*,org.ietf.jgss,org.w3c.*,org.xml.*";

  @Parameter(defaultValue = "${project}", readonly = true)
  private MavenProject project;

  /** The packages to export, as bnd's patterns. Each has the version of the jar it came from. */
  @Parameter(required = true)
  private String exports;

  /** The entries to leave out, as patterns separated by commas. */
  @Parameter private String omit = "";

  /** More headers, as they are to be written. {@code Import-Package} is not computed. */
  @Parameter private Map<String, String> headers = new TreeMap<>();

  @Override
  public void execute() throws MojoExecutionException {
    Path target = Path.of(project.getBuild().getDirectory());
    Path bundle = target.resolve(project.getBuild().getFinalName() + ".jar");
    Path record = target.resolve("library-inputs.txt");
    try {
      FlatBundle contents =
          new FlatBundle(Path.of(project.getBuild().getOutputDirectory()), jars(), exports, omit);
      String inputs = contents.fingerprint() + "\n" + allHeaders();
      if (Files.exists(bundle) && Files.exists(record) && Files.readString(record).equals(inputs)) {
        getLog().info(bundle.getFileName() + " is up to date");
      } else {
        Files.createDirectories(target);
        Files.deleteIfExists(record);
        contents.write(bundle, allHeaders());
        Files.writeString(record, inputs);
      }
    } catch (IOException e) {
      throw new MojoExecutionException("Cannot write " + bundle, e);
    }
    project.getArtifact().setFile(bundle.toFile());
  }

  private List<LibraryJar> jars() {
    return project.getArtifacts().stream()
        .filter(artifact -> artifact.getType().equals("jar"))
        .map(a -> new LibraryJar(a.getArtifactId(), a.getBaseVersion(), a.getFile().toPath()))
        .toList();
  }

  private Map<String, String> allHeaders() {
    Map<String, String> all = new TreeMap<>();
    all.put("Bundle-ManifestVersion", "2");
    all.put("Bundle-SymbolicName", project.getArtifactId());
    all.put("Bundle-Version", LibraryJar.osgiVersion(project.getVersion()));
    all.put("Bundle-Name", project.getName());
    all.put("Bundle-Description", project.getDescription());
    all.put("DynamicImport-Package", JDK_PACKAGES);
    all.put("Multi-Release", "true");
    headers.forEach((name, value) -> all.put(name, value.strip().replaceAll("\\s*\\R\\s*", "")));
    return all;
  }
}
