package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Reconciling;
import dev.thaw.runtime.flink.bridge.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.flink.table.data.RowData;

/** Turns the parcels that reach one subtask into changes, window after window. */
final class Sequencer implements AutoCloseable {
  private final Reconciling reconciling;
  private final int ownLane;
  private final Consumer<RowData> out;
  private final Map<Long, Waiting> windows = new HashMap<>();
  private long next;

  /** A window that is not released yet. */
  private final class Waiting {
    final Reconciling.Held held = reconciling.hold();

    /** Direct rows that overtook the end of the window before, on another channel. */
    final List<Rows> early = new ArrayList<>();

    int ends;
    boolean complete;
  }

  Sequencer(Reconciling reconciling, int ownLane, long next, Consumer<RowData> out) {
    this.reconciling = reconciling;
    this.ownLane = ownLane;
    this.next = next;
    this.out = out;
  }

  /** The first window that is not released. */
  long next() {
    return next;
  }

  void take(Parcel parcel) throws InterruptedException {
    if (parcel.window() < next) {
      return;
    }
    Waiting window = windows.computeIfAbsent(parcel.window(), _ -> new Waiting());
    switch (parcel) {
      case Parcel.Data data when !data.direct() -> window.held.add(data.rows());
      case Parcel.Data data when data.window() == next -> reconciling.pass(data.rows(), out);
      case Parcel.Data data -> window.early.add(data.rows());
      // A subtask with several lanes gets each end once for each, after the rows of them all.
      case Parcel.End end when end.lane() != ownLane -> {}
      case Parcel.End end -> {
        window.complete = ++window.ends == end.splits();
        release();
      }
    }
  }

  private void release() throws InterruptedException {
    for (Waiting window; (window = windows.get(next)) != null; next++) {
      window.early.forEach(rows -> reconciling.pass(rows, out));
      window.early.clear();
      if (!window.complete) {
        return;
      }
      window.held.release(out);
      window.held.close();
      windows.remove(next);
    }
  }

  @Override
  public void close() {
    windows.values().forEach(window -> window.held.close());
  }
}
