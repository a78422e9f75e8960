package dev.thaw.pipeline;

import dev.thaw.firehose.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ProviderType;

/** Runs pipelines: those of Config Admin, and those that a program starts. Thread-safe. */
@ProviderType
public interface Pipelines {
  /** Each configuration with this factory PID is a pipeline. */
  String FACTORY_PID = "dev.thaw.pipeline";

  /** The property of a configuration that holds its file's URI, where relative paths start. */
  String FILE = "thaw.file";

  /** The same, as File Install sets it for a file in a folder that it watches. */
  String WATCHED_FILE = "felix.fileinstall.filename";

  /** Refuses a definition with an unknown key, or with a part whose provider is not there now. */
  void check(Definition definition);

  /**
   * Starts a pipeline, which waits for any provider that is absent, and returns at once. If one of
   * that name is running, it changes over at its next checkpoint, and goes back to what it ran
   * before if the new definition fails before it has stored anything.
   */
  Pipeline apply(Definition definition);

  /**
   * Reads back what a pipeline's sink holds, and reads what it should hold: the source at the
   * sink's checkpoint, through the steps. Fields that steps add are left out of both, since they
   * may have changed since. Disturbs no running pipeline.
   *
   * @return the checkpoint, as a person would name it
   */
  String audit(Definition definition, Consumer<Row> expected, Consumer<Row> stored)
      throws InterruptedException;

  /** All pipelines by name, with those that have ended since they were last started. */
  List<Pipeline> all();

  default Optional<Pipeline> find(String name) {
    return all().stream().filter(pipeline -> pipeline.name().equals(name)).findFirst();
  }
}
