package dev.thaw.deletes;

import java.util.Arrays;
import org.roaringbitmap.RoaringBitmap;

/** The hash of each key of a data file, with its position: eight bytes a row. */
final class KeyIndex {
  private final long[] entries;

  KeyIndex(int rows) {
    entries = new long[rows];
  }

  /** Adds keys. Threads may add different positions at once. */
  void add(RowsAt keys) {
    for (int row = 0; row < keys.size(); row++) {
      int position = keys.positions()[row];
      entries[position] = ((long) KeyTable.hash(keys.rows(), row) << 32) | position;
    }
  }

  /** Ends the adding. */
  void seal() {
    Arrays.sort(entries);
  }

  /** Adds the positions that may hold keys with these hashes; only the keys themselves can tell. */
  void find(int[] hashes, RoaringBitmap positions) {
    for (int hash : hashes) {
      int at = Arrays.binarySearch(entries, (long) hash << 32);
      for (at = at < 0 ? -at - 1 : at; at < entries.length && entries[at] >> 32 == hash; at++) {
        positions.add((int) entries[at]);
      }
    }
  }

  long bytes() {
    return (long) Long.BYTES * entries.length;
  }
}
