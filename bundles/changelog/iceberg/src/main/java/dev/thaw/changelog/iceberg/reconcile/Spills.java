package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.MemoryBudget;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The memory and the spill file of the commits that are reconciled together. Thread-safe. */
public final class Spills implements AutoCloseable {
  /** However much others hold, this share of the budget is not spilled, or runs would be tiny. */
  private static final int SHARE = 8;

  private final MemoryBudget budget;
  private final AtomicLong held = new AtomicLong();
  private final List<Sorter> sorters = new ArrayList<>();
  private @Nullable SpillFile file;

  public Spills(MemoryBudget budget) {
    this.budget = budget;
  }

  synchronized Sorter newSorter() {
    sorters.add(new Sorter(this));
    return sorters.getLast();
  }

  void take(long bytes) {
    held.addAndGet(bytes);
    budget.take(bytes);
  }

  void release(long bytes) {
    take(-bytes);
  }

  /** Spills the fullest sorters while the budget is exceeded. Other adders wait meanwhile. */
  void relieve() {
    while (isOver()) {
      synchronized (this) {
        if (isOver()) {
          file = file == null ? new SpillFile(budget) : file;
          Collections.max(sorters, Comparator.comparingLong(Sorter::held)).spill(file);
        }
      }
    }
  }

  private boolean isOver() {
    return budget.isExceeded() && held.get() > budget.limit() / SHARE;
  }

  @Override
  public synchronized void close() {
    sorters.forEach(Sorter::free);
    if (file != null) {
      file.close();
    }
  }
}
