package dev.thaw.pipeline;

import java.util.List;
import java.util.Optional;
import org.osgi.annotation.versioning.ProviderType;

/** Runs pipelines: those of Config Admin, and those that a program starts. Thread-safe. */
@ProviderType
public interface Pipelines {
  /** Each configuration with this factory PID is a pipeline. */
  String FACTORY_PID = "dev.thaw.pipeline";

  /** Starts a pipeline and returns at once. Refuses a name that is still running. */
  Pipeline start(Definition definition, Pipeline.Start how);

  /** All pipelines by name, with those that have ended since they were last started. */
  List<Pipeline> all();

  default Optional<Pipeline> find(String name) {
    return all().stream().filter(pipeline -> pipeline.name().equals(name)).findFirst();
  }
}
