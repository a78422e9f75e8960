package dev.thaw.pipeline.engine;

import dev.thaw.base.Setting;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Row;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.pipeline.SinkFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/** A sink that keeps a log in memory, and fails as a test tells it to. */
final class ListSink implements SinkFactory {
  /** How it rejects a row whose name starts with "bad". */
  enum Rejection {
    AT,
    SOMEWHERE,
    LATE
  }

  final List<List<String>> transactions;
  final AtomicReference<String> checkpoint;
  final AtomicInteger failBeforeCommit = new AtomicInteger();
  final AtomicInteger failAfterCommit = new AtomicInteger();
  final AtomicInteger takeovers = new AtomicInteger();
  volatile Rejection rejection = Rejection.AT;
  volatile boolean away;
  volatile boolean broken;
  volatile boolean moved;

  ListSink() {
    transactions = new CopyOnWriteArrayList<>();
    checkpoint = new AtomicReference<>();
  }

  /** Another provider for the same destination. */
  ListSink(ListSink other) {
    transactions = other.transactions;
    checkpoint = other.checkpoint;
  }

  List<String> log() {
    return transactions.stream().flatMap(List::stream).toList();
  }

  @Override
  public List<Setting> settings() {
    return List.of(Setting.of("whole", "Whether commits stay whole."));
  }

  @Override
  public Sink open(SinkContext context) throws OutageException {
    if (away) {
      throw new OutageException("The list is away", null);
    }
    Optional.ofNullable(checkpoint.get()).ifPresent(context.mustFit());
    takeovers.incrementAndGet();
    return new Open(context.settings().flag("whole", false));
  }

  private final class Open implements Sink {
    private final List<String> pending = new ArrayList<>();
    private final boolean whole;
    private RejectedException late;
    private boolean reload;

    Open(boolean whole) {
      this.whole = whole;
    }

    @Override
    public Optional<String> checkpoint() {
      if (moved) {
        throw new ThawException("The list was moved.");
      }
      return Optional.ofNullable(checkpoint.get());
    }

    @Override
    public void write(Batch batch, Set<String> added) throws RejectedException {
      if (broken) {
        throw new NoClassDefFoundError("Broken");
      }
      List<String> lines = new ArrayList<>();
      for (int i = 0; i < batch.entries().size(); i++) {
        Row row = (Row) batch.entries().get(i);
        if (row.get("name").toString().startsWith("bad")) {
          late =
              switch (rejection) {
                case AT -> throw RejectedException.at(i, "a bad name");
                case SOMEWHERE -> throw RejectedException.somewhere("a bad name");
                case LATE -> late == null ? RejectedException.late(batch, i, "a bad name") : late;
              };
        }
        lines.add(row.op().label() + " " + row.get("name"));
      }
      pending.addAll(lines);
    }

    @Override
    public void commit(String text) throws OutageException, RejectedException {
      if (late != null) {
        throw late;
      }
      failIf(failBeforeCommit);
      if (reload) {
        transactions.clear();
        reload = false;
      }
      checkpoint.set(text);
      transactions.add(List.copyOf(pending));
      pending.clear();
      failIf(failAfterCommit);
    }

    @Override
    public void reload() {
      reload = true;
    }

    @Override
    public boolean wholeCommits() {
      return whole;
    }

    @Override
    public void close() {}

    private static void failIf(AtomicInteger times) throws OutageException {
      if (times.getAndUpdate(n -> Math.max(0, n - 1)) > 0) {
        throw new OutageException("The connection broke", null);
      }
    }
  }
}
