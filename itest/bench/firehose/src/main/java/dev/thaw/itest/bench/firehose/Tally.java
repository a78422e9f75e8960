package dev.thaw.itest.bench.firehose;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.FirehoseFactory;
import dev.thaw.firehose.Row;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A sum over every field, which makes a reader produce them all and shows that two agree. */
final class Tally {
  long rows;
  long sum;

  static Tally of(FirehoseFactory source, Map<String, String> settings) throws IOException {
    Tally tally = new Tally();
    try (Firehose firehose = source.open(Settings.of(settings), null)) {
      while (firehose.hasMore()) {
        tally.add(Objects.requireNonNull(firehose.nextRow()));
      }
    }
    return tally;
  }

  void add(Row row) {
    rows++;
    for (int i = 0; i < row.size(); i++) {
      field(row.get(i));
    }
  }

  void field(@Nullable Object value) {
    sum +=
        value instanceof String text
            ? text.length()
            : value instanceof Long id ? id : value == null ? 0 : 1;
  }
}
