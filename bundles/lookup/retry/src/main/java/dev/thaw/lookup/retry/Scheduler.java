package dev.thaw.lookup.retry;

import java.util.concurrent.Future;
import java.util.random.RandomGenerator;

/** Time, threads and chance, which tests replace. No task runs within the call that gives it. */
interface Scheduler extends AutoCloseable {
  /** Nanoseconds since some start in this process. */
  long now();

  /** Runs a task on a thread that has no other, so that it may block and be interrupted. */
  void start(Runnable task);

  /** The same, after some nanoseconds. */
  Future<?> after(long delay, Runnable task);

  RandomGenerator random();

  @Override
  void close();
}
