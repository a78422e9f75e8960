package dev.thaw.pipeline.engine;

import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.StepFactory;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.ProviderUser;
import dev.thaw.swap.Providers;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * What pipelines are made of.
 *
 * @param others the services whose providers, such as delete readers, the parts rely on in turn
 */
record Parts(
    Providers<FirehoseFactory> sources,
    Providers<StepFactory> steps,
    Providers<SinkFactory> sinks,
    List<ProviderUser> others) {

  Parts(
      Providers<FirehoseFactory> sources,
      Providers<StepFactory> steps,
      Providers<SinkFactory> sinks) {
    this(sources, steps, sinks, new CopyOnWriteArrayList<>());
  }

  List<ProviderStatus> own() {
    return Stream.of(sources, steps, sinks).flatMap(kind -> kind.status().stream()).toList();
  }

  List<ProviderStatus> all() {
    return Stream.concat(own().stream(), others.stream().flatMap(u -> u.providers().stream()))
        .toList();
  }
}
