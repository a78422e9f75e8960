package dev.thaw.pipeline.engine;

import static java.util.stream.Collectors.toSet;

import dev.thaw.swap.ProviderStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Tells a pipeline that has failed from one that was handed a broken bundle. The second waits for
 * the bundle to be replaced, be that a sink or something further down, such as a delete reader.
 */
final class Probation {
  private static final Duration POLL = Duration.ofMillis(20);

  private final Parts parts;
  private final Monitor monitor;
  private Set<List<?>> cast = Set.of();

  Probation(Parts parts, Monitor monitor) {
    this.parts = parts;
    this.monitor = monitor;
  }

  /** Notes which providers an attempt begins with. */
  void begin() {
    cast = cast();
  }

  /** Whether another attempt may end better. If a newcomer is to blame, first waits it out. */
  boolean excuses(Throwable failure) throws InterruptedException {
    if (cast().equals(cast)) {
      Optional<ProviderStatus> suspect = monitor.deliveringSince().flatMap(this::brokenNewcomer);
      if (suspect.isEmpty()) {
        return false;
      }
      monitor.waitingOut(suspect.get(), failure);
      while (cast().equals(cast)) {
        Thread.sleep(POLL);
      }
    }
    return true;
  }

  private Optional<ProviderStatus> brokenNewcomer(Instant since) {
    return parts.all().stream()
        .filter(provider -> provider.since().isAfter(since) && provider.hasOnlyFailed())
        .findFirst();
  }

  private Set<List<?>> cast() {
    return parts.all().stream()
        .<List<?>>map(provider -> List.of(provider.kind(), provider.name(), provider.since()))
        .collect(toSet());
  }
}
