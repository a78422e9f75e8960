package dev.thaw.pipeline.engine;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Row;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.Step;
import dev.thaw.pipeline.StepFactory;
import dev.thaw.swap.Providers;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** An engine with a list for a source and a list for a sink. */
@Timeout(30)
abstract class Rig {
  static final Map<String, String> LIST = Map.of("service.name", "list");
  static final Map<String, String> EACH = Map.of("service.name", "each");
  static final Duration DRAIN_LIMIT = Duration.ofSeconds(1);

  final Providers<FirehoseFactory> sources = new Providers<>("source", DRAIN_LIMIT);
  final Providers<StepFactory> steps = new Providers<>("step", DRAIN_LIMIT);
  final Providers<SinkFactory> sinks = new Providers<>("sink", DRAIN_LIMIT);
  final PipelineEngine engine = new PipelineEngine(sources, steps, sinks);
  final ListSource source = new ListSource();
  final ListSink sink = new ListSink();
  @TempDir Path folder;

  @BeforeEach
  void bind() {
    sources.bind(source, LIST);
    sinks.bind(sink, LIST);
  }

  @AfterEach
  void close() {
    engine.close();
  }

  Definition definition(String... settings) {
    Map<String, String> values = new HashMap<>(Map.of("source", "list", "sink", "list"));
    for (String setting : settings) {
      String[] sides = setting.split("=", 2);
      values.put(sides[0], sides[1]);
    }
    return new Definition("people", Settings.of(values, folder));
  }

  Pipeline start(String... settings) {
    return engine.apply(definition(settings));
  }

  PipelineStatus run(String... settings) throws Exception {
    return start(settings).ended().get();
  }

  static StepFactory each(Function<Row, Outcome> decide) {
    return new StepFactory() {
      @Override
      public List<Setting> settings(Settings given) {
        return List.of();
      }

      @Override
      public Step open(String alias, Settings settings) {
        return rows -> rows.stream().map(decide).toList();
      }
    };
  }

  static void until(BooleanSupplier condition) throws InterruptedException {
    while (!condition.getAsBoolean()) {
      Thread.sleep(1);
    }
  }
}
