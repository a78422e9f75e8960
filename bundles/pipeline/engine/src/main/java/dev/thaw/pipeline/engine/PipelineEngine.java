package dev.thaw.pipeline.engine;

import static org.osgi.service.component.annotations.ReferenceCardinality.MULTIPLE;
import static org.osgi.service.component.annotations.ReferencePolicy.DYNAMIC;
import static org.osgi.service.component.annotations.ReferencePolicyOption.GREEDY;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Row;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.StepFactory;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Deactivate;
import org.osgi.service.component.annotations.Reference;

/** The {@link Pipelines} service. */
@Component(name = PipelineEngine.NAME, immediate = true)
public final class PipelineEngine implements Pipelines, ProviderUser, AutoCloseable {
  static final String NAME = "dev.thaw.pipeline.engine";

  private final Parts parts;
  private final Map<String, RunningPipeline> pipelines = new ConcurrentSkipListMap<>();

  /** With no providers yet, as a container makes it. */
  public PipelineEngine() {
    this(new Providers<>("source"), new Providers<>("step"), new Providers<>("sink"));
  }

  public PipelineEngine(
      Providers<FirehoseFactory> sources,
      Providers<StepFactory> steps,
      Providers<SinkFactory> sinks) {
    this.parts = new Parts(sources, steps, sinks);
  }

  @Override
  public void check(Definition definition) {
    try {
      var _ = Identity.of(Plan.of(definition), parts, Lessor.IMPATIENT);
    } catch (OutageException e) {
      throw new ThawException(String.valueOf(e.getMessage()), e);
    } catch (InterruptedException e) {
      throw new IllegalStateException("Nothing waits in a check", e);
    }
  }

  @Override
  public synchronized Pipeline apply(Definition definition) {
    RunningPipeline pipeline = pipelines.get(definition.name());
    if (pipeline == null || !pipeline.changeTo(definition)) {
      pipeline = RunningPipeline.start(parts, definition);
      pipelines.put(definition.name(), pipeline);
    }
    return pipeline;
  }

  @Override
  public String audit(Definition definition, Consumer<Row> expected, Consumer<Row> stored)
      throws InterruptedException {
    try {
      return new Audit(Plan.of(definition), parts).read(expected, stored);
    } catch (OutageException e) {
      throw new ThawException(String.valueOf(e.getMessage()), e);
    }
  }

  @Override
  public List<Pipeline> all() {
    return List.copyOf(pipelines.values());
  }

  @Override
  public List<ProviderStatus> providers() {
    return parts.own();
  }

  /** Stops every pipeline at a checkpoint. */
  @Deactivate
  @Override
  public void close() {
    pipelines.values().forEach(RunningPipeline::askToStop);
    pipelines.values().forEach(RunningPipeline::stop);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addSource(FirehoseFactory source, Map<String, ?> properties) {
    parts.sources().bind(source, properties);
  }

  void removeSource(FirehoseFactory source) {
    parts.sources().unbind(source);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addStep(StepFactory step, Map<String, ?> properties) {
    parts.steps().bind(step, properties);
  }

  void removeStep(StepFactory step) {
    parts.steps().unbind(step);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, policyOption = GREEDY)
  void addSink(SinkFactory sink, Map<String, ?> properties) {
    parts.sinks().bind(sink, properties);
  }

  void removeSink(SinkFactory sink) {
    parts.sinks().unbind(sink);
  }

  @Reference(cardinality = MULTIPLE, policy = DYNAMIC, target = "(!(component.name=" + NAME + "))")
  void addUser(ProviderUser user) {
    parts.others().add(user);
  }

  void removeUser(ProviderUser user) {
    parts.others().remove(user);
  }
}
