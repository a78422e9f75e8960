package dev.thaw.shell.pipeline;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Pipelines;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Dictionary;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.osgi.framework.FrameworkUtil;
import org.osgi.framework.InvalidSyntaxException;
import org.osgi.service.cm.Configuration;
import org.osgi.service.cm.ConfigurationAdmin;

/**
 * The pipelines that {@code start} has given to Config Admin, where they outlast the engine's own
 * bundle. Those that File Install made from a watched folder are not ours to change.
 */
record Configurations(ConfigurationAdmin admin) {
  private static final String ANY_BUNDLE = "?";

  /** Takes back a {@link #put}. */
  interface Undo {
    void run() throws IOException;
  }

  /** Whether a file is one that the container watches, and so has configured already. */
  boolean isWatched(String name, Path file) throws IOException {
    Object uri =
        find(name).map(found -> found.getProperties().get(Pipelines.WATCHED_FILE)).orElse(null);
    return uri != null && Files.isSameFile(file, Path.of(URI.create(uri.toString())));
  }

  Undo put(Definition definition, Path file) throws IOException {
    String name = definition.name();
    String uri = file.toUri().toString();
    Optional<Configuration> present = find(name);
    if (present.isPresent() && !uri.equals(fileOf(present.get()))) {
      throw new ThawException(
          "The name %s is taken by a pipeline from another file. Rename this one.".formatted(name));
    }
    Dictionary<String, Object> before = present.map(Configuration::getProperties).orElse(null);
    Map<String, Object> properties = new HashMap<>(definition.settings().asMap());
    properties.put(Pipelines.FILE, uri);
    Configuration configuration =
        admin.getFactoryConfiguration(Pipelines.FACTORY_PID, name, ANY_BUNDLE);
    configuration.update(FrameworkUtil.asDictionary(properties));
    return before == null ? configuration::delete : () -> configuration.update(before);
  }

  void remove(String name) throws IOException {
    Optional<Configuration> ours = find(name).filter(found -> !fileOf(found).equals(""));
    if (ours.isPresent()) {
      ours.get().delete();
    }
  }

  private Optional<Configuration> find(String name) throws IOException {
    try {
      Configuration[] found =
          admin.listConfigurations("(service.pid=" + Pipelines.FACTORY_PID + "~" + name + ")");
      return found == null ? Optional.empty() : Optional.of(found[0]);
    } catch (InvalidSyntaxException e) {
      throw new IllegalArgumentException(name + " cannot be the name of a pipeline", e);
    }
  }

  private static Object fileOf(Configuration configuration) {
    Object file = configuration.getProperties().get(Pipelines.FILE);
    return file == null ? "" : file;
  }
}
