package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.deletes.rows.PackedRows;
import dev.thaw.deletes.rows.RowBuilder;

/**
 * Cancels the rows that a rewritten file carried over in their old order, by comparing runs of
 * bytes, and passes the rest on. It only saves work: what it misses cancels in the sort. One thread
 * uses it.
 */
public final class CarryOver {
  /** How far to look for the place where the two files agree again. */
  private static final int MOST_ROWS = 1 << 15;

  private static final int MOST_BYTES = 4 << 20;
  private static final int PASS_ON_BYTES = 64 << 10;
  private static final int SLOTS = 1 << 12;

  /** When this many rows in a row find next to no partners, the rewrite has shuffled them. */
  private static final int PATIENCE = 1 << 17;

  private final Side removed;
  private final Side added;
  private long credit = PATIENCE;
  private int searchAgainAt;

  public CarryOver(SignedRows rest) {
    removed = new Side(rest, false);
    added = new Side(rest, true);
  }

  /** Takes the next rows of the file that the commit adds, or of the one that it removes. */
  public void add(boolean adds, PackedRows rows) {
    side(adds).append(rows);
    if (credit > 0) {
      cancel();
    }
    if (credit <= 0 || removed.isFull() || added.isFull() || side(!adds).isDrained()) {
      passOnAll();
    }
  }

  /** The rows of one side that wait for the other. */
  public int backlog(boolean adds) {
    return side(adds).waiting();
  }

  public void end(boolean adds) {
    side(adds).ended = true;
    if (removed.ended && added.ended) {
      searchAgainAt = 0;
      cancel();
      passOnAll();
      removed.flush();
      added.flush();
    }
  }

  private Side side(boolean adds) {
    return adds ? added : removed;
  }

  private void cancel() {
    if (removed.waiting() + added.waiting() < searchAgainAt) {
      return;
    }
    searchAgainAt = 0;
    while (removed.waiting() > 0 && added.waiting() > 0) {
      int run = removed.rows.equalRun(removed.at, added.rows, added.at);
      removed.at += run;
      added.at += run;
      credit = Math.min(PATIENCE, credit + 16L * run);
      if (removed.waiting() > 0 && added.waiting() > 0 && !realign()) {
        searchAgainAt = 2 * (removed.waiting() + added.waiting());
        return;
      }
    }
  }

  /** Passes on the rows before the nearest pair of equal ones; false if there is no such pair. */
  private boolean realign() {
    if (agreeAfter(1, 1) || agreeAfter(1, 0) || agreeAfter(0, 1)) {
      return true;
    }
    for (int ahead = 0; ahead < Math.max(removed.waiting(), added.waiting()); ahead++) {
      if (ahead < removed.waiting() && agreeAfter(ahead, removed.meet(ahead, added))) {
        return true;
      }
      if (ahead < added.waiting() && agreeAfter(added.meet(ahead, removed), ahead)) {
        return true;
      }
    }
    return false;
  }

  private boolean agreeAfter(int removedRows, int addedRows) {
    boolean agree =
        removed.has(removedRows)
            && added.has(addedRows)
            && removed.rows.same(removed.at + removedRows, added.rows, added.at + addedRows);
    if (agree) {
      passOn(removedRows, addedRows);
    }
    return agree;
  }

  private void passOnAll() {
    passOn(removed.waiting(), added.waiting());
    searchAgainAt = 0;
  }

  private void passOn(int removedRows, int addedRows) {
    removed.passOn(removedRows);
    added.passOn(addedRows);
    credit -= removedRows + addedRows;
  }

  private static final class Side {
    private final SignedRows rest;
    private final boolean adds;
    private final RowBuilder passed = new RowBuilder();

    /** By hash, a row that was looked at. It may be stale, so the bytes decide. */
    private int[] seen = new int[0];

    PackedRows rows = PackedRows.NONE;
    int at;
    boolean ended;

    Side(SignedRows rest, boolean adds) {
      this.rest = rest;
      this.adds = adds;
    }

    int waiting() {
      return rows.size() - at;
    }

    boolean has(int ahead) {
      return ahead >= 0 && ahead < waiting();
    }

    boolean isFull() {
      return waiting() > MOST_ROWS || rows.start(rows.size()) - rows.start(at) > MOST_BYTES;
    }

    boolean isDrained() {
      return ended && waiting() == 0;
    }

    void append(PackedRows more) {
      rows = waiting() == 0 ? more : rows.concat(at, more);
      at = 0;
    }

    /** Notes a row, and returns how far ahead the other side has seen one with its hash. */
    int meet(int ahead, Side other) {
      if (seen.length == 0) {
        seen = new int[SLOTS];
        other.seen = new int[SLOTS];
      }
      int slot = (int) rows.hash(at + ahead) & (SLOTS - 1);
      seen[slot] = at + ahead;
      return other.seen[slot] - other.at;
    }

    void passOn(int count) {
      passed.add(rows, at, at + count);
      at += count;
      if (passed.length() >= PASS_ON_BYTES) {
        flush();
      }
    }

    void flush() {
      rest.add(adds, passed.build());
    }
  }
}
