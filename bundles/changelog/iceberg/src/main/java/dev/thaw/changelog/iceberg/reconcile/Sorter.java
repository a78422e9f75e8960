package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Takes rows from any thread and gives them back sorted, through runs on disk if it has to. */
final class Sorter {
  private static final int PAGE_BYTES = 128 << 10;

  /** A row's offset and its place in the order. */
  private static final int ROW_OVERHEAD = 12;

  private final Spills spills;
  private final List<PackedRows> pages = new ArrayList<>();
  private final List<SpillFile.Run> runs = new ArrayList<>();
  private RowBuilder page = new RowBuilder();
  private @Nullable SortedPages sorted;
  private final AtomicLong held = new AtomicLong();

  Sorter(Spills spills) {
    this.spills = spills;
  }

  void add(PackedRows rows) {
    long bytes = rows.start(rows.size()) + (long) ROW_OVERHEAD * rows.size();
    synchronized (this) {
      for (int from = 0; from < rows.size(); ) {
        int to = Math.min(rows.size(), from + SortedPages.PAGE_ROWS - page.size());
        page.add(rows, from, to);
        if (page.size() == SortedPages.PAGE_ROWS || page.length() >= PAGE_BYTES) {
          pages.add(page.build());
        }
        from = to;
      }
      held.addAndGet(bytes);
      spills.take(bytes);
    }
    spills.relieve();
  }

  /** The heap that its rows take. */
  long held() {
    return held.get();
  }

  synchronized void spill(SpillFile file) {
    runs.add(file.write(sortPages().stream()));
    free();
  }

  /** Ends the adding. */
  synchronized void sort() {
    if (sorted == null) {
      sorted = sortPages();
    }
  }

  /** The rows in order, from the first. Any number of streams may be open. */
  synchronized RowStream stream() {
    sort();
    List<RowStream> streams = new ArrayList<>(List.of(Objects.requireNonNull(sorted).stream()));
    runs.forEach(run -> streams.add(run.stream()));
    return streams.size() == 1 ? streams.getFirst() : new Merge(streams);
  }

  /** Lets go of the rows in memory. */
  synchronized void free() {
    pages.clear();
    sorted = null;
    spills.release(held.getAndSet(0));
  }

  private SortedPages sortPages() {
    pages.add(page.build());
    page = new RowBuilder();
    return new SortedPages(pages);
  }
}
