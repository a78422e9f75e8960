package dev.thaw.pipeline.engine;

import dev.thaw.base.Settings;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus.State;
import dev.thaw.pipeline.Pipelines;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.ConfigurationPolicy;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Modified;
import org.osgi.service.component.annotations.Reference;
import org.osgi.service.metatype.annotations.AttributeDefinition;
import org.osgi.service.metatype.annotations.Designate;
import org.osgi.service.metatype.annotations.ObjectClassDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one pipeline in step with its factory configuration. */
@Component(
    configurationPid = Pipelines.FACTORY_PID,
    configurationPolicy = ConfigurationPolicy.REQUIRE)
@Designate(ocd = ConfiguredPipeline.Form.class, factory = true)
public final class ConfiguredPipeline {
  private static final Logger LOG = LoggerFactory.getLogger(ConfiguredPipeline.class);
  private static final List<String> CONTAINERS_OWN =
      List.of("service.", "component.", "felix.", "osgi.", "org.apache.karaf.", "$", ":", "thaw.");

  @ObjectClassDefinition(
      name = "Thaw pipeline",
      description = "Each part takes further keys under its own: source.table, sink.url.")
  @interface Form {
    @AttributeDefinition(description = "The kind of source, such as iceberg, files or kafka.")
    String source();

    @AttributeDefinition(description = "The kind of sink, such as jdbc, kafka or file.")
    String sink();
  }

  private final Pipelines pipelines;
  private @Nullable Pipeline pipeline;
  private boolean watched;

  @Activate
  public ConfiguredPipeline(@Reference Pipelines pipelines) {
    this.pipelines = pipelines;
  }

  @Activate
  @Modified
  synchronized void configure(Map<String, ?> properties) {
    watched = properties.containsKey(Pipelines.WATCHED_FILE);
    Pipeline applied = pipelines.apply(definition(properties));
    if (!applied.equals(pipeline)) {
      pipeline = applied;
      var _ =
          applied
              .ended()
              .thenAccept(status -> {
                if (status.state() == State.FAILED) {
                  LOG.error("Pipeline {} failed: {}", status.name(), status.reason());
                }
              });
    }
  }

  @Deactivate
  synchronized void stop() {
    if (pipeline != null) {
      // The pipeline of a watched file may have been restarted by a command since.
      (watched ? pipelines.find(pipeline.name()).orElse(pipeline) : pipeline).stop();
    }
  }

  static Definition definition(Map<String, ?> properties) {
    Map<String, String> values = new HashMap<>();
    properties.forEach((name, value) -> {
      // File Install takes a byte order mark for the start of a key, even before a comment.
      String key = name.replace("\uFEFF", "");
      if (!key.isEmpty()
          && !key.startsWith("#")
          && CONTAINERS_OWN.stream().noneMatch(key::startsWith)) {
        values.put(key, String.valueOf(value));
      }
    });
    Path file = file(properties);
    String pid = String.valueOf(properties.get("service.pid"));
    if (file == null) {
      return new Definition(pid.substring(pid.indexOf('~') + 1), Settings.of(values));
    }
    return new Definition(
        pid.contains("~") ? pid.substring(pid.indexOf('~') + 1) : Definition.nameOf(file),
        Settings.of(values, file.resolveSibling("")));
  }

  private static @Nullable Path file(Map<String, ?> properties) {
    for (String key : List.of(Pipelines.FILE, Pipelines.WATCHED_FILE)) {
      if (properties.get(key) instanceof String uri) {
        return Path.of(URI.create(uri));
      }
    }
    return null;
  }
}
