package dev.thaw.format;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A row as it was and as it is; an update pair is one change.
 *
 * @param index the place in its batch of the change's first row
 */
record Change(@Nullable Row before, @Nullable Row after, int index) {
  /** Half of a pair, as a filter on operations leaves it, is a plain insert or delete. */
  static List<Change> of(Batch batch) {
    List<Entry> entries = batch.entries();
    List<Change> changes = new ArrayList<>(entries.size());
    int i = 0;
    while (i < entries.size()) {
      Row row = Rows.require(entries.get(i));
      if (row.op() == Op.UPDATE_BEFORE
          && i + 1 < entries.size()
          && entries.get(i + 1) instanceof Row next
          && next.op() == Op.UPDATE_AFTER) {
        changes.add(new Change(row, next, i));
        i += 2;
      } else {
        changes.add(row.op().adds() ? new Change(null, row, i) : new Change(row, null, i));
        i++;
      }
    }
    return changes;
  }
}
