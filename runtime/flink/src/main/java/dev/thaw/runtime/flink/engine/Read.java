package dev.thaw.runtime.flink.engine;

import com.google.api.core.ApiFuture;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** A store's answer, as the future that {@link AsyncLookupRetries} takes. */
record Read<T>(CompletableFuture<T> answer) implements ApiFuture<T> {
  @Override
  public void addListener(Runnable listener, Executor executor) {
    var _ =
        answer.handle((_, _) -> {
          executor.execute(listener);
          return true;
        });
  }

  @Override
  public boolean cancel(boolean interrupt) {
    return answer.cancel(interrupt);
  }

  @Override
  public boolean isCancelled() {
    return answer.isCancelled();
  }

  @Override
  public boolean isDone() {
    return answer.isDone();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    return answer.get();
  }

  @Override
  public T get(long time, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return answer.get(time, unit);
  }
}
