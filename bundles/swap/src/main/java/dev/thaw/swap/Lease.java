package dev.thaw.swap;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * The use of one provider until {@link #close}. Nothing made by the provider may be kept after
 * that. Thread-safe.
 */
public final class Lease<T> implements AutoCloseable {
  private final Binding<T> binding;
  private final CompletableFuture<Boolean> recalled = new CompletableFuture<>();
  private final CompletableFuture<Boolean> revoked = new CompletableFuture<>();
  private final AtomicBoolean closed = new AtomicBoolean();

  Lease(Binding<T> binding) {
    this.binding = binding;
  }

  public T get() {
    return binding.provider().service();
  }

  /** Whether the provider is leaving or outranked: finish the unit of work, then close. */
  public boolean isRecalled() {
    return recalled.isDone();
  }

  /** Whether the provider left without waiting any longer: roll the unit back and do it again. */
  public boolean isRevoked() {
    return revoked.isDone();
  }

  /** Runs a brief action on the recall, or now if that has happened. */
  public void onRecall(Runnable action) {
    var _ = recalled.thenRun(action);
  }

  /** Runs a brief action on the revocation, or now if that has happened. */
  public void onRevoke(Runnable action) {
    var _ = revoked.thenRun(action);
  }

  /** Counts a unit of work that the provider finished. */
  public void completed() {
    binding.count(true);
  }

  /** Counts a unit of work that the provider failed. */
  public void failed() {
    binding.count(false);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      binding.release(this);
    }
  }

  void recall() {
    recalled.complete(true);
  }

  void revoke() {
    revoked.complete(true);
  }
}
