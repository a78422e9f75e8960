package dev.thaw.changelog.iceberg.work;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;

/** A share of the pool: how many of one stream's jobs run at once. */
public record Workers(Executor pool, int width) {
  /** A function that may wait. */
  public interface Work<I, O> {
    O apply(I input) throws InterruptedException;
  }

  /** An action that may wait. */
  public interface Action<I> {
    void run(I input) throws InterruptedException;
  }

  /** Runs jobs ahead of the caller, who takes what they give in their order. */
  public <T> InOrder<T> inOrder(Iterator<? extends InOrder.Job<T>> jobs) {
    return new InOrder<>(pool, width, jobs);
  }

  /** The same, for a function of each input. */
  public <I, O> InOrder<O> inOrder(List<I> inputs, Work<I, O> work) {
    return inOrder(
        inputs.stream().<InOrder.Job<O>>map(in -> out -> out.run(work.apply(in))).iterator());
  }

  public <I, O> List<O> map(List<I> inputs, Work<I, O> work) throws InterruptedException {
    AtomicReferenceArray<O> outputs = new AtomicReferenceArray<>(inputs.size());
    run(inputs.size(), i -> outputs.set(i, work.apply(inputs.get(i))));
    List<O> list = new ArrayList<>(inputs.size());
    for (int i = 0; i < inputs.size(); i++) {
      list.add(outputs.get(i));
    }
    return list;
  }

  public <I> void forEach(List<I> inputs, Action<I> action) throws InterruptedException {
    run(inputs.size(), i -> action.run(inputs.get(i)));
  }

  private void run(int count, Action<Integer> action) throws InterruptedException {
    AtomicInteger next = new AtomicInteger();
    InOrder.Job<Boolean> drain =
        _ -> {
          try {
            for (int i; (i = next.getAndIncrement()) < count; ) {
              checkInterrupt();
              action.run(i);
            }
          } finally {
            next.set(count);
          }
        };
    if (Math.min(count, width) <= 1) {
      drain.run(_ -> {});
      return;
    }
    try (InOrder<Boolean> all =
        inOrder(Collections.nCopies(Math.min(count, width), drain).iterator())) {
      var _ = all.next();
    }
  }

  /** Lets a loop that never waits be stopped. */
  public static void checkInterrupt() throws InterruptedException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
  }
}
