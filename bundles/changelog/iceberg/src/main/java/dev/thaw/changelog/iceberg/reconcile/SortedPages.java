package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.rows.Cells;
import dev.thaw.deletes.rows.PackedRows;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Rows in memory, in the order of their bytes. Each is a long: a few of its bytes, then where it
 * is. The longs are sorted, and those that tie are sorted again by the next bytes that differ.
 */
final class SortedPages {
  static final int ROW_BITS = 10;
  static final int PAGE_ROWS = 1 << ROW_BITS;

  private static final int FEW = 8;

  private record Range(int from, int to, int depth) {}

  private final PackedRows[] pages;
  private final long[] order;
  private final int keyBytes;
  private final long placeMask;

  SortedPages(List<PackedRows> rows) {
    pages = rows.toArray(PackedRows[]::new);
    order = new long[rows.stream().mapToInt(PackedRows::size).sum()];
    keyBytes = (Long.numberOfLeadingZeros(pages.length) - ROW_BITS) / Byte.SIZE;
    placeMask = -1L >>> (Byte.SIZE * keyBytes);
    int count = 0;
    for (int page = 0; page < pages.length; page++) {
      for (int row = 0; row < pages[page].size(); row++) {
        order[count++] = (long) page << ROW_BITS | row;
      }
    }
    Deque<Range> unsorted = new ArrayDeque<>(List.of(new Range(0, count, 0)));
    while (!unsorted.isEmpty()) {
      sort(unsorted.pop(), unsorted);
    }
  }

  RowStream stream() {
    return new RowStream() {
      private int next;

      @Override
      boolean next() {
        return next < order.length && at(page(order[next]), row(order[next++]));
      }
    };
  }

  private void sort(Range range, Deque<Range> unsorted) {
    if (range.to() - range.from() <= FEW) {
      insertionSort(range.from(), range.to());
      return;
    }
    int depth = firstDifference(range);
    if (depth == Integer.MAX_VALUE) {
      return;
    }
    takeKeys(range, depth);
    Arrays.sort(order, range.from(), range.to());
    for (int from = range.from(), to = from + 1; from < range.to(); from = to++) {
      while (to < range.to() && ((order[to] ^ order[from]) & ~placeMask) == 0) {
        to++;
      }
      if (to - from > FEW) {
        unsorted.push(new Range(from, to, depth));
      } else if (to - from > 1) {
        insertionSort(from, to);
      }
    }
  }

  /** The first byte, at the range's depth or after, in which its rows are not all alike. */
  private int firstDifference(Range range) {
    PackedRows first = page(order[range.from()]);
    int start = first.start(row(order[range.from()])) + range.depth();
    int length = first.end(row(order[range.from()])) - start;
    int common = length;
    for (int i = range.from() + 1; i < range.to() && common > 0; i++) {
      PackedRows page = page(order[i]);
      int from = page.start(row(order[i])) + range.depth();
      int to = Math.min(from + common, page.end(row(order[i])));
      int differs = Arrays.mismatch(first.data(), start, start + common, page.data(), from, to);
      common = differs < 0 ? common : differs;
    }
    // No row is a prefix of another, so all of the first in common means that all are equal.
    return common == length ? Integer.MAX_VALUE : range.depth() + common;
  }

  private void takeKeys(Range range, int depth) {
    for (int i = range.from(); i < range.to(); i++) {
      PackedRows page = page(order[i]);
      int row = row(order[i]);
      long key = Cells.word(page.data(), page.start(row) + depth, page.end(row)) ^ Long.MIN_VALUE;
      order[i] = (key & ~placeMask) | (order[i] & placeMask);
    }
  }

  private void insertionSort(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long moving = order[i];
      int at = i;
      for (; at > from && compare(order[at - 1], moving) > 0; at--) {
        order[at] = order[at - 1];
      }
      order[at] = moving;
    }
  }

  private int compare(long a, long b) {
    PackedRows left = page(a);
    PackedRows right = page(b);
    return Arrays.compareUnsigned(
        left.data(),
        left.start(row(a)),
        left.end(row(a)),
        right.data(),
        right.start(row(b)),
        right.end(row(b)));
  }

  private PackedRows page(long place) {
    return pages[(int) ((place & placeMask) >>> ROW_BITS)];
  }

  private static int row(long place) {
    return (int) place & (PAGE_ROWS - 1);
  }
}
