package dev.thaw.deletes;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that the first thread to ask computes, while others wait. A failure is not kept. */
final class Once<T> {
  private volatile @Nullable T value;

  T get(Supplier<T> compute) {
    T known = value;
    if (known != null) {
      return known;
    }
    synchronized (this) {
      T computed = value == null ? compute.get() : value;
      value = computed;
      return computed;
    }
  }

  @Nullable T known() {
    return value;
  }
}
