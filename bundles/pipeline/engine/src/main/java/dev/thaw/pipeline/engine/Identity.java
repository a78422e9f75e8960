package dev.thaw.pipeline.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.base.Setting;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.SinkFactory;
import dev.thaw.pipeline.StepFactory;
import dev.thaw.swap.Lease;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The settings that decide which rows a sink is given. Each is kept as a short digest of its value,
 * so a checkpoint can say which one changed and holds none of them.
 */
record Identity(Map<String, String> digests) {
  private static final int DIGEST_LENGTH = 8;

  /** Asks each provider for its settings, and so refuses any that it does not know. */
  static Identity of(Plan plan, Parts parts, Lessor lessor)
      throws OutageException, InterruptedException {
    Map<String, String> digests = new TreeMap<>();
    try (Lease<FirehoseFactory> source = lessor.lease(parts.sources(), plan.source())) {
      add(digests, plan.source(), source.get().settings());
      plan.requireSeparateFiles(source.get());
    }
    for (Plan.Part part : plan.steps()) {
      try (Lease<StepFactory> step = lessor.lease(parts.steps(), part)) {
        add(digests, part, step.get().settings(part.settings()));
      }
    }
    if (plan.steps().size() > 1) {
      digests.put("steps", digest(plan.steps().stream().map(Plan.Part::alias).toList().toString()));
    }
    try (Lease<SinkFactory> sink = lessor.lease(parts.sinks(), plan.sink())) {
      add(digests, plan.sink(), sink.get().settings());
    }
    return new Identity(digests);
  }

  /** The settings that one of the two lacks or has another value for. */
  List<String> differences(Identity other) {
    return Stream.concat(digests.keySet().stream(), other.digests.keySet().stream())
        .filter(key -> !Objects.equals(digests.get(key), other.digests.get(key)))
        .distinct()
        .sorted()
        .toList();
  }

  private static void add(Map<String, String> digests, Plan.Part part, List<Setting> known) {
    digests.put(part.key(), digest(part.provider().toLowerCase(Locale.ROOT)));
    for (String key : part.settings().allowOnly(known).asMap().keySet()) {
      if (known.stream().anyMatch(setting -> setting.shapesStream() && setting.matches(key))) {
        part.settings()
            .text(key)
            .ifPresent(value -> digests.put(part.settings().label(key), digest(value)));
      }
    }
  }

  private static String digest(String value) {
    return UUID.nameUUIDFromBytes(value.getBytes(UTF_8)).toString().substring(0, DIGEST_LENGTH);
  }
}
