package dev.thaw.shell.pipeline;

import dev.thaw.base.ThawException;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Pipelines;
import java.io.IOException;
import java.nio.file.Path;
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

  void put(Definition definition, Path file) throws IOException {
    String uri = file.toUri().toString();
    Optional<Configuration> present = find(definition.name());
    if (present.isPresent() && !uri.equals(fileOf(present.get()))) {
      Object other = fileOf(present.get());
      throw new ThawException(
          other.equals("")
              ? "The container configures a pipeline %s. To change or restart it, edit its file."
                  .formatted(definition.name())
              : "A pipeline %s was started from %s. Stop it first, or rename this file."
                  .formatted(definition.name(), other));
    }
    Map<String, Object> properties = new HashMap<>(definition.settings().asMap());
    properties.put(Pipelines.FILE, uri);
    admin
        .getFactoryConfiguration(Pipelines.FACTORY_PID, definition.name(), ANY_BUNDLE)
        .update(FrameworkUtil.asDictionary(properties));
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
