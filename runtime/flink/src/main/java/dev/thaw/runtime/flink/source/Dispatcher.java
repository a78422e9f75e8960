package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Planning;
import dev.thaw.runtime.flink.bridge.Scan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.util.ExceptionUtils;

/**
 * Plans windows and hands their splits to idle readers, until the readers restart. It runs on the
 * coordinator's thread, and plans on another.
 */
final class Dispatcher {
  /** One window is planned while the one before it is read. */
  private static final int WINDOWS_AHEAD = 2;

  private final SplitEnumeratorContext<Position> context;
  private final Scan scan;
  private final Planning planning;
  private final List<Position> restored;
  private final Consumer<Agenda> onBegin;
  private final List<Run> runs = new ArrayList<>();
  private final Deque<Integer> idle = new ArrayDeque<>();
  private volatile Agenda agenda;
  private boolean busy;
  private boolean stopped;

  /** A planned window, and how many of its splits were handed out and finished. */
  private static final class Run {
    final Planning.Plan plan;
    int handed;
    int finished;

    Run(Planning.Plan plan) {
      this.plan = plan;
    }
  }

  Dispatcher(
      SplitEnumeratorContext<Position> context,
      Scan scan,
      Planning planning,
      Agenda agenda,
      List<Position> restored,
      Consumer<Agenda> onBegin) {
    this.context = context;
    this.scan = scan;
    this.planning = planning;
    this.agenda = agenda;
    this.restored = restored;
    this.onBegin = onBegin;
    IntStream.range(0, context.currentParallelism()).forEach(idle::add);
  }

  Agenda agenda() {
    return agenda;
  }

  void stop() {
    stopped = true;
  }

  void finished(int reader, long window) {
    idle.add(reader);
    runs.get(Math.toIntExact(window - agenda.first())).finished++;
    advance();
  }

  /** Looks for new commits, unless known ones are still to be planned. */
  void poll() {
    if (!busy && !agenda.path().isEmpty() && !hasUnplanned()) {
      long last = agenda.path().getLast();
      call(() -> planning.after(last), more -> agenda = agenda.withSnapshots(more));
    }
  }

  void advance() {
    // Between a reader's failure and its restart it takes no events, and all this will be undone.
    if (stopped || context.registeredReaders().size() < context.currentParallelism()) {
      return;
    }
    retire();
    handOut();
    if (busy) {
      return;
    }
    if (agenda.path().isEmpty()) {
      call(
          planning::begin,
          path -> {
            agenda = agenda.withSnapshots(path);
            onBegin.accept(agenda);
          });
    } else if (runs.size() < WINDOWS_AHEAD && hasUnplanned()) {
      planNext();
    } else if (runs.isEmpty() && !scan.follow()) {
      context.registeredReaders().keySet().forEach(context::signalNoMoreSplits);
      stop();
    }
  }

  private boolean hasUnplanned() {
    return agenda.pathOf(runs.size()).size() > 1;
  }

  private void retire() {
    while (!runs.isEmpty() && runs.getFirst().finished == runs.getFirst().plan.splits().size()) {
      for (byte[] files : runs.removeFirst().plan.gone()) {
        for (int reader : context.registeredReaders().keySet()) {
          context.sendEventToSourceReader(reader, new Events.Gone(files));
        }
      }
      agenda = agenda.withoutFirstWindow();
    }
  }

  /**
   * A direct window waits until those before it are read. Their ends are then ahead of any barrier
   * that follows its rows, so no checkpoint finds a row that was sent and not emitted.
   */
  private void handOut() {
    for (int i = 0; i < runs.size() && (i == 0 || !runs.get(i).plan.direct()); i++) {
      Run run = runs.get(i);
      List<Supplier<byte[]>> splits = run.plan.splits();
      while (run.handed < splits.size() && !idle.isEmpty()) {
        byte[] split = splits.get(run.handed++).get();
        context.sendEventToSourceReader(
            idle.remove(),
            new Events.Work(
                agenda.first() + i, agenda.first(), run.plan.direct(), splits.size(), split));
      }
    }
  }

  private void planNext() {
    long window = agenda.first() + runs.size();
    boolean isNew = runs.size() == agenda.windows().size();
    List<Long> path = agenda.pathOf(runs.size());
    int readers = context.currentParallelism();
    int most = Math.clamp(scan.commitsAhead() / WINDOWS_AHEAD, 1, path.size() - 1);
    Map<String, Integer> positions =
        restored.stream()
            .filter(position -> position.window() == window)
            .collect(Collectors.toMap(Position::file, Position::next, Math::max));
    call(
        () -> {
          int commits =
              isNew ? planning.window(path.subList(0, most + 1), readers) : path.size() - 1;
          return planning.plan(path.subList(0, commits + 1), readers, positions);
        },
        plan -> {
          runs.add(new Run(plan));
          agenda = isNew ? agenda.withWindow(plan.commits()) : agenda;
        });
  }

  private <T> void call(Callable<T> work, Consumer<T> then) {
    busy = true;
    context.callAsync(
        work,
        (result, failure) -> {
          busy = false;
          if (failure != null) {
            ExceptionUtils.rethrow(failure);
          }
          if (!stopped) {
            then.accept(result);
            advance();
          }
        });
  }
}
