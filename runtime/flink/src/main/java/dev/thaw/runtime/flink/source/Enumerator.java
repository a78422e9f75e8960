package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Planning;
import dev.thaw.runtime.flink.bridge.Scan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.metrics.Gauge;
import org.jspecify.annotations.Nullable;

/**
 * Starts a {@link Dispatcher} whenever all readers have started. The shuffle makes them fail and
 * restart together, but Flink then leaves the enumerator as it was. So it keeps its agenda of each
 * recent checkpoint, and goes back to the one that the readers come from.
 */
final class Enumerator implements SplitEnumerator<Position, Agenda> {
  private final SplitEnumeratorContext<Position> context;
  private final Scan scan;
  private final Planning planning;
  private final Agenda restored;
  private final NavigableMap<Long, Agenda> checkpoints = new TreeMap<>();
  private final Map<Integer, List<Position>> started = new HashMap<>();
  private volatile @Nullable Dispatcher dispatcher;

  /** Where the first dispatcher began, which a restart with no checkpoint must not choose anew. */
  private @Nullable Agenda beginning;

  private boolean restarting;

  Enumerator(SplitEnumeratorContext<Position> context, Scan scan, Agenda restored) {
    this.context = context;
    this.scan = scan;
    this.planning = Engine.get().plan(scan);
    this.restored = restored;
  }

  @Override
  public void start() {
    context.metricGroup().gauge("pendingCommits", (Gauge<Integer>) () -> agenda().commits());
    if (scan.follow()) {
      long period = Math.max(1, scan.poll().toMillis());
      context.callAsync(() -> true, (_, _) -> ifRunning(Dispatcher::poll), period, period);
    }
  }

  @Override
  public void handleSourceEvent(int reader, SourceEvent event) {
    switch (event) {
      case Events.Finished(long window) -> ifRunning(running -> running.finished(reader, window));
      case Events.Started(List<Position> positions) -> {
        started.put(reader, positions);
        if (started.size() == context.currentParallelism()) {
          dispatch(started.values().stream().flatMap(List::stream).toList());
        }
      }
      default -> throw new IllegalArgumentException("Not an event of Thaw's: " + event);
    }
  }

  private void dispatch(List<Position> positions) {
    long checkpoint = positions.stream().mapToLong(Position::checkpoint).max().orElse(-1);
    Agenda agenda = checkpoints.getOrDefault(checkpoint, restored);
    if (agenda.path().isEmpty() && beginning != null) {
      agenda = beginning;
    }
    restarting = false;
    dispatcher =
        new Dispatcher(context, scan, planning, agenda, positions, begun -> beginning = begun);
    ifRunning(Dispatcher::advance);
  }

  /** Flink calls this for each reader that it restarts. */
  @Override
  public void addSplitsBack(List<Position> none, int reader) {
    started.remove(reader);
    restarting |= dispatcher != null;
    ifRunning(Dispatcher::stop);
    dispatcher = null;
  }

  @Override
  public Agenda snapshotState(long checkpoint) {
    if (restarting) {
      // Flink gives up this checkpoint, and does not count it as a failure.
      throw new IllegalStateException("The readers of " + scan.name() + " are restarting");
    }
    checkpoints.put(checkpoint, agenda());
    return agenda();
  }

  @Override
  public void notifyCheckpointComplete(long checkpoint) {
    checkpoints.headMap(checkpoint).clear();
  }

  private Agenda agenda() {
    Dispatcher running = dispatcher;
    return running == null ? restored : running.agenda();
  }

  private void ifRunning(Consumer<Dispatcher> action) {
    Optional.ofNullable(dispatcher).ifPresent(action);
  }

  /** A reader says that it has started in an event, with its positions. */
  @Override
  public void addReader(int reader) {}

  /** A reader is idle from when it has started or finished. */
  @Override
  public void handleSplitRequest(int reader, @Nullable String host) {}

  @Override
  public void close() {
    planning.close();
  }
}
