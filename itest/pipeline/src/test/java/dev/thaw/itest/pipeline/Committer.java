package dev.thaw.itest.pipeline;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;

/** Has a workload take commits in the background, until it is closed. */
final class Committer implements AutoCloseable {
  private final CountDownLatch enough = new CountDownLatch(1);
  private final FutureTask<Void> work;

  Committer(Workload workload, int rows, int pauseMillis) {
    work =
        new FutureTask<>(() -> {
          do {
            workload.commit(rows);
          } while (!enough.await(pauseMillis, TimeUnit.MILLISECONDS));
          return null;
        });
    Thread.ofPlatform().start(work);
  }

  @Override
  public void close() throws InterruptedException, ExecutionException {
    enough.countDown();
    work.get();
  }
}
