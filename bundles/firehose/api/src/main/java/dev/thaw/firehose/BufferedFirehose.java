package dev.thaw.firehose;

import dev.thaw.base.ThawException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The whole contract of {@link Firehose}, for any {@link Supply}. */
public final class BufferedFirehose implements Firehose {
  private static final long BUFFER_BYTES = 8 << 20;
  private static final Duration STOP_LIMIT = Duration.ofSeconds(10);

  private final Supply supply;
  private final BatchBuffer buffer = new BatchBuffer(BUFFER_BYTES);
  private final Thread thread;
  private @Nullable Batch current;
  private int taken;

  private BufferedFirehose(String name, Supply supply) {
    this.supply = supply;
    this.thread = Thread.ofPlatform().daemon().name("thaw-" + name).unstarted(this::supply);
  }

  /** Starts a supply on a thread that is named after the source. */
  public static Firehose start(String name, Supply supply) {
    BufferedFirehose firehose = new BufferedFirehose(name, supply);
    firehose.thread.start();
    return firehose;
  }

  private void supply() {
    try {
      supply.run(buffer::put);
      buffer.stop(Read.Nothing.ENDED, null);
    } catch (Throwable failure) {
      buffer.stop(Read.Nothing.CLOSED, failure);
    }
  }

  @Override
  public boolean hasMore() throws IOException {
    while (current == null || taken == current.entries().size()) {
      Read read = take(Long.MAX_VALUE);
      if (!(read instanceof Batch batch)) {
        return false;
      }
      current = batch;
      taken = 0;
    }
    return true;
  }

  @Override
  public Row nextRow() throws IOException {
    return switch (promised().entries().get(taken++)) {
      case Row row -> row;
      case BadRecord bad ->
          throw new ThawException("Bad record at " + bad.place() + ": " + bad.message());
    };
  }

  @Override
  public RowWithRaw nextRowWithRaw() throws IOException {
    Batch batch = promised();
    int index = taken++;
    Entry entry = batch.entries().get(index);
    return new RowWithRaw(
        entry, entry instanceof BadRecord bad ? bad.raw() : batch.origins().raw(index));
  }

  @Override
  public Read read(Duration limit) throws IOException {
    Batch begun = current;
    current = null;
    return begun != null ? begun.skip(taken) : take(TimeUnit.NANOSECONDS.convert(limit));
  }

  @Override
  public Map<String, String> facts() {
    return supply.facts();
  }

  @Override
  public void acknowledge(Position position) {
    supply.acknowledge(position);
  }

  @Override
  public void close() {
    buffer.stop(Read.Nothing.CLOSED, null);
    thread.interrupt();
    supply.wake();
    // An interrupted caller still waits, or it would leave the supply's files behind.
    boolean interrupted = Thread.interrupted();
    try {
      thread.join(STOP_LIMIT);
    } catch (InterruptedException _) {
      interrupted = true;
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Batch promised() throws IOException {
    if (!hasMore() || current == null) {
      throw new NoSuchElementException("The firehose has no more rows");
    }
    return current;
  }

  private Read take(long nanos) throws IOException {
    Read read;
    try {
      read = buffer.take(nanos);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while waiting for rows");
    }
    return switch (read == Read.Nothing.CLOSED ? buffer.failure() : null) {
      case null -> read;
      case IOException e -> throw e;
      case RuntimeException e -> throw e;
      case Error e -> throw e;
      case Throwable e -> throw new IOException(ThawException.reason(e), e);
    };
  }
}
