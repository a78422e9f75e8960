package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Position;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.PipelineStatus.Counts;
import dev.thaw.pipeline.PipelineStatus.Refusal;
import dev.thaw.pipeline.PipelineStatus.State;
import dev.thaw.swap.Lease;
import dev.thaw.swap.ProviderStatus;
import dev.thaw.swap.Providers;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What the threads of a pipeline report, and the status that it adds up to. Thread-safe. */
final class Monitor implements Lessor {
  /** The key for the pipeline as a whole, beside those of its parts. */
  static final String WHOLE = "";

  private static final Logger LOG = LoggerFactory.getLogger(Monitor.class);

  /** A transaction's checkpoint, the time of its last change, and its counts. */
  record Stored(Checkpoint checkpoint, Instant time, long written, long dropped, long letters) {}

  /** The time during which an open part is asked for its facts. */
  interface Watch extends AutoCloseable {
    @Override
    void close();
  }

  private record Condition(State state, String reason) {}

  private record Probe(Supplier<Map<String, String>> facts, Supplier<Optional<String>> trouble) {}

  private static final Condition OPENING = new Condition(State.STARTING, "");

  private final String name;
  private final Map<String, Condition> conditions = new LinkedHashMap<>(Map.of(WHOLE, OPENING));
  private final Map<String, Probe> probes = new HashMap<>();
  private final Rate rate = new Rate();
  private Checkpoint checkpoint = Checkpoint.NONE;
  private @Nullable Stored committing;
  private @Nullable Position lastRead;
  private @Nullable Instant oldestUnstored;
  private @Nullable Instant deliveringSince;
  private @Nullable String revision;
  private @Nullable String lastError;
  private @Nullable Refusal refused;
  private @Nullable State end;
  private boolean opened;
  private long read;
  private long written;
  private long dropped;
  private long letters;
  private long checkpoints;
  private long retries;
  private long swaps;

  Monitor(String name) {
    this.name = name;
  }

  /** A run begins, with a new definition or with the one that a new one was to replace. */
  synchronized void begin(String runsRevision, boolean rollback) {
    if (!rollback) {
      swaps += revision == null ? 0 : 1;
      refused = null;
    }
    revision = runsRevision;
    opened = false;
    deliveringSince = null;
    conditions.clear();
    conditions.put(WHOLE, OPENING);
  }

  @Override
  public <T> Lease<T> lease(Providers<T> providers, Plan.Part part) throws InterruptedException {
    Optional<Lease<T>> now = providers.tryLease(Providers.named(part.provider()));
    if (now.isPresent()) {
      return now.get();
    }
    String key = "provider of " + part.key();
    String reason = "waiting for a %s named %s".formatted(part.kind(), part.provider());
    synchronized (this) {
      conditions.put(key, new Condition(State.WAITING, reason));
    }
    try {
      return providers.lease(Providers.named(part.provider()));
    } finally {
      untroubled(key);
    }
  }

  synchronized void opening(String key) {
    conditions.put(key, OPENING);
  }

  /** Notes that a part is open, and asks it for facts until the result is closed. */
  synchronized Watch watch(
      String key, Supplier<Map<String, String>> facts, Supplier<Optional<String>> trouble) {
    Probe probe = new Probe(facts, trouble);
    probes.put(key, probe);
    untroubled(key);
    return () -> {
      synchronized (this) {
        probes.remove(key, probe);
      }
    };
  }

  /** The sink and the source are open. A retry of pending rows is over only at a checkpoint. */
  synchronized void delivering() {
    if (deliveringSince == null) {
      deliveringSince = Instant.now();
      LOG.info(
          "Pipeline {} is running{}", name, checkpoint.label().map(" from "::concat).orElse(""));
    }
    Condition whole = conditions.get(WHOLE);
    if (whole != null && (whole.state() != State.RETRYING || oldestUnstored == null)) {
      untroubled(WHOLE);
    }
  }

  synchronized void untroubled(String key) {
    conditions.remove(key);
    opened |= conditions.isEmpty();
  }

  synchronized void retrying(String key, OutageException outage) {
    retries++;
    trouble(key, new Condition(State.RETRYING, oneLine(outage.getMessage())), outage);
  }

  synchronized void waitingOut(ProviderStatus broken, Throwable failure) {
    String reason =
        "waiting for a %s named %s that works: %s"
            .formatted(broken.kind(), broken.name(), ThawException.reason(failure));
    trouble(WHOLE, new Condition(State.WAITING, oneLine(reason)), failure);
  }

  synchronized void failed(Throwable failure) {
    lastError =
        failure instanceof OutOfMemoryError
            ? "Out of memory. Allow more with JAVA_OPTS=-Xmx..."
            : oneLine(ThawException.reason(failure));
    LOG.debug("Pipeline {} failed", name, failure);
  }

  /** The definition that has just failed is given up for the one before. */
  synchronized void refuse() {
    refused = new Refusal(String.valueOf(revision), String.valueOf(lastError));
    LOG.warn("Pipeline {} keeps its previous configuration: {}", name, lastError);
  }

  synchronized void end(State state) {
    end = state;
    LOG.info("Pipeline {} has {}", name, state.name().toLowerCase(Locale.ROOT));
  }

  synchronized void swapped() {
    swaps++;
  }

  synchronized void read(Batch batch, Instant time) {
    read += batch.entries().size();
    lastRead = batch.end();
    if (oldestUnstored == null && !lastRead.equals(checkpoint.position())) {
      oldestUnstored = time;
    }
  }

  synchronized void committing(Stored transaction) {
    committing = transaction;
  }

  /** The sink holds a checkpoint. That also settles whether a commit in doubt is to be counted. */
  synchronized void stands(Checkpoint at) {
    checkpoint = at;
    if (committing != null && committing.checkpoint().equals(at)) {
      checkpoints++;
      written += committing.written();
      dropped += committing.dropped();
      letters += committing.letters();
      rate.add(committing.written());
      LOG.debug("Pipeline {} has stored {}", name, at.label().orElse("a checkpoint"));
      oldestUnstored = Objects.equals(lastRead, at.position()) ? null : committing.time();
      untroubled(WHOLE);
    }
    committing = null;
  }

  synchronized long checkpoints() {
    return checkpoints;
  }

  /** Whether every part of this run has been open. */
  synchronized boolean hasOpened() {
    return opened;
  }

  synchronized Optional<Instant> deliveringSince() {
    return Optional.ofNullable(deliveringSince);
  }

  PipelineStatus status() {
    Map<String, Probe> open;
    synchronized (this) {
      open = new TreeMap<>(probes);
    }
    // Providers are asked outside the lock, which the pipeline's own threads need.
    Map<String, String> facts = new TreeMap<>();
    open.forEach(
        (key, probe) -> probe.facts().get().forEach((k, v) -> facts.put(key + "." + k, v)));
    List<Condition> troubles =
        open.values().stream()
            .flatMap(probe -> probe.trouble().get().stream())
            .map(Monitor::trouble)
            .toList();
    return status(troubles, Collections.unmodifiableMap(facts));
  }

  private synchronized PipelineStatus status(List<Condition> troubles, Map<String, String> facts) {
    Condition condition =
        end != null
            ? new Condition(end, end == State.FAILED ? String.valueOf(lastError) : "")
            : conditions.values().stream()
                .filter(c -> c.state() != State.STARTING)
                .findFirst()
                .or(() -> troubles.stream().findFirst())
                .orElse(conditions.isEmpty() ? new Condition(State.RUNNING, "") : OPENING);
    Instant now = Instant.now();
    boolean behind = end == null && oldestUnstored != null && oldestUnstored.isBefore(now);
    return new PipelineStatus(
        name,
        condition.state(),
        condition.reason(),
        checkpoint.label(),
        checkpoint.time(),
        behind ? Duration.between(oldestUnstored, now) : Duration.ZERO,
        end == null ? rate.perSecond() : 0,
        new Counts(read, written, dropped, letters, checkpoints, retries, swaps),
        Optional.ofNullable(lastError),
        Objects.requireNonNullElse(revision, ""),
        Optional.ofNullable(refused),
        facts);
  }

  private void trouble(String key, Condition condition, Throwable cause) {
    lastError = condition.reason();
    if (!condition.equals(conditions.put(key, condition))) {
      String verb = condition.state() == State.RETRYING ? "is retrying:" : "is";
      LOG.warn("Pipeline {} {} {}", name, verb, condition.reason());
      LOG.debug("The cause", cause);
    }
  }

  private static Condition trouble(String reason) {
    State state = reason.startsWith("waiting for") ? State.WAITING : State.RETRYING;
    return new Condition(state, oneLine(reason));
  }

  /** A reason may quote a user's data, and goes to logs and terminals. */
  private static String oneLine(@Nullable String reason) {
    return String.valueOf(reason).replaceAll("\\p{Cc}", " ");
  }
}
