package dev.thaw.firehose.files;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Origins;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Row;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The entries that were made of one text, each with its range in it. */
final class Run implements Origins {
  /** Short rows under a wide header take far more heap than text. */
  private static final int MOST_VALUES = 1 << 18;

  private final Text text;
  private final List<Entry> entries = new ArrayList<>();
  private int[] ranges = new int[512];
  private int values;
  private @Nullable ThawException failure;

  Run(Text text) {
    this.text = text;
  }

  void row(Row row, int from, int to) {
    add(row, from, to);
    values += row.size() + 1;
  }

  void bad(String reason, int from, int to) {
    add(new BadRecord(text.slice(from, to), text.place(from), reason), from, to);
    values += 8;
  }

  /** Ends the stream at a place, after the entries so far. */
  void fail(String reason, int at) {
    failure = new ThawException(text.place(at) + ": " + reason);
  }

  /** Whether the parser is to stop, whatever is left of the text. */
  boolean isFull() {
    return values >= MOST_VALUES || failure != null;
  }

  List<Entry> entries() {
    return entries;
  }

  void throwFailure() {
    if (failure != null) {
      throw failure;
    }
  }

  @Override
  public String raw(int index) {
    return text.slice(ranges[2 * index], ranges[2 * index + 1]);
  }

  @Override
  public Place place(int index) {
    return text.place(ranges[2 * index]);
  }

  private void add(Entry entry, int from, int to) {
    int at = 2 * entries.size();
    if (at == ranges.length) {
      ranges = Arrays.copyOf(ranges, 2 * at);
    }
    ranges[at] = from;
    ranges[at + 1] = to;
    entries.add(entry);
  }
}
