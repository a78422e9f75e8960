package dev.thaw.lookup;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A result that is read until it is had: the one retry loop. A subclass says how to start a read,
 * and what follows a failure. Everything runs on the threads that call in. A retry that is asked
 * for while a read is still being started is left to the thread that is starting it, so failures
 * never deepen the stack. Once the result is complete, or cancelled, no read starts.
 */
public abstract class RetryLoop<R extends @Nullable Object> extends CompletableFuture<R> {
  private static final VarHandle OWED = owedHandle();

  /**
   * The reads that were asked for and have not finished starting. Whoever raises it from 0 runs.
   */
  @SuppressWarnings("unused") // Read through its handle.
  private int owed;

  private int attempts;

  /** How many reads have been started. */
  public final int attempts() {
    return attempts;
  }

  /** Starts one read, which ends in {@link #complete} or {@link #failed}, now or later. */
  protected abstract void read();

  /** Answers a failure, now or later, with {@link #again} or {@link #completeExceptionally}. */
  protected void recover(Throwable failure) {
    completeExceptionally(failure);
  }

  /** Makes the first attempt. Call it once, before another thread can know of this loop. */
  protected final void start() {
    owed = 1;
    run();
  }

  /** Makes another attempt, after the last one has failed. */
  protected final void again() {
    if ((int) OWED.getAndAdd(this, 1) == 0) {
      run();
    }
  }

  /** Reports that the current read has failed. */
  @SuppressWarnings("ReferenceEquality") // A throwable cannot suppress itself.
  protected final void failed(Throwable failure) {
    try {
      if (!isDone()) {
        recover(failure);
      }
    } catch (Throwable broken) {
      if (broken != failure) {
        failure.addSuppressed(broken);
      }
      completeExceptionally(failure);
    }
  }

  private void run() {
    while (!isDone()) {
      attempts++;
      try {
        read();
      } catch (Throwable failure) {
        failed(failure);
      }
      if (isDone() || (int) OWED.getAndAdd(this, -1) == 1) {
        return;
      }
    }
  }

  private static VarHandle owedHandle() {
    try {
      return MethodHandles.lookup().findVarHandle(RetryLoop.class, "owed", int.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("RetryLoop has lost its counter", e);
    }
  }
}
