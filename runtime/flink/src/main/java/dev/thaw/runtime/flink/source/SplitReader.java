package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Reading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceEvent;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.core.io.InputStatus;
import org.apache.flink.util.ExceptionUtils;
import org.apache.flink.util.function.ThrowingConsumer;
import org.apache.flink.util.function.ThrowingRunnable;
import org.jspecify.annotations.Nullable;

/**
 * Reads splits on a thread of its own, a little ahead of the task's. Rows and the positions behind
 * them reach the task together, so a checkpoint never falls between the two.
 */
final class SplitReader implements SourceReader<Parcel, Position> {
  private static final int AHEAD = 4;
  private static final Duration CLOSE_LIMIT = Duration.ofSeconds(30);

  private record Place(long window, String file) {}

  private final SourceReaderContext context;
  private final Reading reading;
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(Thread.ofPlatform().daemon().name("thaw-read").factory());
  private final BlockingQueue<ThrowingConsumer<ReaderOutput<Parcel>, Exception>> ready =
      new ArrayBlockingQueue<>(AHEAD);
  private final List<Position> restored = new ArrayList<>();
  private final Map<Place, Integer> positions = new HashMap<>();
  private CompletableFuture<Void> available = new CompletableFuture<>();
  private volatile boolean ended;
  private volatile @Nullable Throwable failure;
  private long oldest;

  SplitReader(SourceReaderContext context, Reading reading) {
    this.context = context;
    this.reading = reading;
  }

  /** Takes what a checkpoint held. It is kept for the next one, whoever goes on with the files. */
  @Override
  public void addSplits(List<Position> splits) {
    restored.addAll(splits);
    for (Position position : splits) {
      if (position.window() >= 0) {
        positions.merge(new Place(position.window(), position.file()), position.next(), Math::max);
      }
    }
  }

  @Override
  public void start() {
    context.sendSourceEventToCoordinator(new Events.Started(List.copyOf(restored)));
    restored.clear();
  }

  @Override
  public void handleSourceEvents(SourceEvent event) {
    switch (event) {
      case Events.Work work -> {
        if (work.oldest() > oldest) {
          oldest = work.oldest();
          positions.keySet().removeIf(place -> place.window() < oldest);
        }
        run(() -> read(work));
      }
      case Events.Gone(byte[] files) -> run(() -> reading.forget(files));
      default -> throw new IllegalArgumentException("Not an event of Thaw's: " + event);
    }
  }

  private void read(Events.Work work) throws InterruptedException {
    long window = work.window();
    reading.read(
        work.split(),
        (rows, reached) ->
            put(out -> {
              rows.forEach(some -> out.collect(new Parcel.Data(window, work.direct(), some)));
              reached.forEach((file, next) -> positions.put(new Place(window, file), next));
            }));
    put(out -> {
      for (int lane = 0; lane < context.currentParallelism(); lane++) {
        out.collect(new Parcel.End(window, lane, work.splits()));
      }
      context.sendSourceEventToCoordinator(new Events.Finished(window));
    });
  }

  private void run(ThrowingRunnable<InterruptedException> work) {
    thread.execute(() -> {
      try {
        work.run();
      } catch (Throwable e) {
        failure = e;
        wake();
      }
    });
  }

  private void put(ThrowingConsumer<ReaderOutput<Parcel>, Exception> emission)
      throws InterruptedException {
    ready.put(emission);
    wake();
  }

  @Override
  public InputStatus pollNext(ReaderOutput<Parcel> out) throws Exception {
    if (failure != null) {
      ExceptionUtils.rethrowException(failure);
    }
    var emission = ready.poll();
    if (emission == null) {
      return ended ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
    }
    emission.accept(out);
    return InputStatus.MORE_AVAILABLE;
  }

  @Override
  public synchronized CompletableFuture<Void> isAvailable() {
    if (available.isDone() && ready.isEmpty() && !ended && failure == null) {
      available = new CompletableFuture<>();
    }
    return available;
  }

  private void wake() {
    CompletableFuture<Void> waited;
    synchronized (this) {
      waited = available;
    }
    waited.complete(null);
  }

  @Override
  public void notifyNoMoreSplits() {
    ended = true;
    wake();
  }

  @Override
  public List<Position> snapshotState(long checkpoint) {
    List<Position> state = new ArrayList<>(List.of(Position.of(checkpoint)));
    positions.forEach(
        (place, next) -> state.add(new Position(checkpoint, place.window(), place.file(), next)));
    return state;
  }

  @Override
  public void close() throws InterruptedException {
    try (reading) {
      thread.shutdownNow();
      var _ = thread.awaitTermination(CLOSE_LIMIT.toSeconds(), TimeUnit.SECONDS);
    }
  }
}
