package dev.thaw.shell.pipeline;

import dev.thaw.base.Settings;
import dev.thaw.pipeline.Definition;
import dev.thaw.shell.Console;
import java.nio.file.Path;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code run} and {@code start} are told. */
final class PipelineOptions {
  @Parameters(paramLabel = "FILE.cfg", description = "The pipeline, which is named after its file.")
  Path path = Path.of("");

  @Option(
      names = "--reload",
      description = "Start over from the source's current state, and replace what the sink holds.")
  boolean reload;

  @Option(
      names = "--state",
      paramLabel = "DIR",
      description = "Where a file sink keeps its checkpoint. Default: beside its file.")
  @Nullable Path state;

  Path file(Console console) {
    return console.directory().resolve(path).toAbsolutePath().normalize();
  }

  Definition definition(Console console) {
    Definition definition = ConfigFile.read(file(console));
    Settings settings = definition.settings();
    if (state != null) {
      settings = settings.with("state", console.directory().resolve(state).toString());
    }
    Definition given = new Definition(definition.name(), settings);
    return reload ? given.reloading() : given;
  }

  /** Adds a word to a setting, so that it has a value that it never had before. */
  static Settings withUnique(Settings settings, String key) {
    String word = UUID.randomUUID().toString().substring(0, 8);
    return settings.with(key, settings.text(key).map(text -> text + " " + word).orElse(word));
  }
}
