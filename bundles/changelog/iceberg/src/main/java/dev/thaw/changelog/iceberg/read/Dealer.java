package dev.thaw.changelog.iceberg.read;

import dev.thaw.changelog.iceberg.read.SharedRead.Want;
import dev.thaw.deletes.RowCursor;
import dev.thaw.deletes.RowsAt;
import dev.thaw.deletes.rows.RowBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** Deals the rows of one open file out to those who want them. */
final class Dealer {
  /** A receiver, and the positions that it is still owed; null if it wants every row. */
  private record Hand(Receiver receiver, @Nullable PeekableIntIterator owed) {}

  private final RowCursor cursor;
  private final List<Hand> hands = new ArrayList<>();
  private final RowBuilder picked = new RowBuilder();
  private int[] positions = new int[0];

  Dealer(RowCursor cursor, RoaringBitmap read, List<Want> wants) {
    this.cursor = cursor;
    for (Want want : wants) {
      PeekableIntIterator owed = want.positions().getIntIterator();
      owed.advanceIfNeeded(read.first());
      boolean all = RoaringBitmap.andCardinality(want.positions(), read) == read.getCardinality();
      hands.add(new Hand(want.receiver(), all ? null : owed));
    }
  }

  /** Deals one batch; false at the end of the file. */
  boolean deal() {
    RowsAt batch = cursor.next();
    for (Hand hand : hands) {
      PeekableIntIterator owed = hand.owed();
      if (batch == null) {
        hand.receiver().end();
      } else if (owed == null) {
        hand.receiver().accept(batch);
      } else if (owed.hasNext() && owed.peekNext() <= batch.lastPosition()) {
        hand.receiver().accept(pick(batch, owed));
      }
    }
    return batch != null;
  }

  private RowsAt pick(RowsAt batch, PeekableIntIterator owed) {
    int[] at = batch.positions();
    if (positions.length < batch.size()) {
      positions = new int[batch.size()];
    }
    int last = batch.lastPosition();
    for (int row = 0; owed.hasNext() && owed.peekNext() <= last; row++) {
      int position = owed.next();
      row = at[row] == position ? row : Arrays.binarySearch(at, row, batch.size(), position);
      positions[picked.size()] = position;
      picked.add(batch.rows(), row, row + 1);
    }
    int[] taken = Arrays.copyOf(positions, picked.size());
    return new RowsAt(picked.build(), taken);
  }

  int backlog() {
    int most = 0;
    for (Hand hand : hands) {
      most = Math.max(most, hand.receiver().backlog());
    }
    return most;
  }

  void close() {
    cursor.close();
  }
}
