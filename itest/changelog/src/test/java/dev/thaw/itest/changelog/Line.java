package dev.thaw.itest.changelog;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.itest.tables.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** One change, comparable by value. */
record Line(long snapshot, long offset, Op op, Map<?, ?> row) {
  static List<Line> of(List<Batch> batches) {
    List<Line> lines = new ArrayList<>();
    for (Batch batch : batches) {
      long offset = batch.entries().isEmpty() ? 0 : batch.commit().offset();
      for (Entry entry : batch.entries()) {
        Row row = (Row) entry;
        long snapshot = Long.parseLong(batch.commit().id());
        lines.add(new Line(snapshot, offset++, row.op(), (Map<?, ?>) Values.plain(row.toMap())));
      }
    }
    return lines;
  }

  /** Such as {@code delete [2, name-2]}. */
  static List<String> texts(List<Line> lines) {
    return lines.stream().map(line -> line.op.label() + " " + line.row.values()).toList();
  }
}
