package dev.thaw.changelog.iceberg.reconcile;

import java.util.List;

/** Sorted streams as one, through a heap whose top is moved on in place. */
final class Merge extends RowStream {
  private final RowStream[] heap;
  private int size;

  Merge(List<RowStream> streams) {
    heap = new RowStream[streams.size()];
    for (RowStream stream : streams) {
      if (stream.next()) {
        heap[size++] = stream;
      }
    }
    for (int i = size / 2 - 1; i >= 0; i--) {
      sink(i);
    }
  }

  @Override
  boolean next() {
    if (size == 0) {
      return false;
    }
    at(heap[0]);
    if (!heap[0].next()) {
      heap[0] = heap[--size];
    }
    sink(0);
    return true;
  }

  private void sink(int from) {
    RowStream sinking = heap[from];
    int at = from;
    for (int child; (child = 2 * at + 1) < size; at = child) {
      if (child + 1 < size && heap[child + 1].compareTo(heap[child]) < 0) {
        child++;
      }
      if (sinking.compareTo(heap[child]) <= 0) {
        break;
      }
      heap[at] = heap[child];
    }
    heap[at] = sinking;
  }
}
