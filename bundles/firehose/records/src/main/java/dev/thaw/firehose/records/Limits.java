package dev.thaw.firehose.records;

import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.firehose.records.RecordException.PastLimit;
import java.util.List;

/** The most that one record may hold, so that no input can exhaust the heap or the stack. */
public final class Limits {
  private static final Setting SIZE =
      Setting.of("max-record-size", "The largest record. Default: 16MB.");
  private static final Setting DEPTH =
      Setting.of("max-depth", "The deepest nesting of JSON, up to 1000. Default: 200.");
  private static final Setting COLUMNS =
      Setting.of("max-columns", "The most columns in a row. Default: 20000.");
  public static final List<Setting> SETTINGS = List.of(SIZE, DEPTH, COLUMNS);

  /** A parsed value takes some 60 bytes of heap, however short its text was. */
  private static final int BYTES_FOR_EACH_VALUE = 16;

  private final Settings settings;
  private final int recordSize;
  private final int depth;
  private final int columns;

  public Limits(Settings settings) {
    this.settings = settings;
    recordSize = Math.clamp(settings.bytes(SIZE.name(), 16 << 20), 1, 1 << 29);
    depth = Math.clamp(settings.count(DEPTH.name(), 200), 1, 1000);
    columns = settings.count(COLUMNS.name(), 20_000);
  }

  public int recordSize() {
    return recordSize;
  }

  public int columns() {
    return columns;
  }

  public void checkSize(long size) {
    if (size > recordSize) {
      throw past("is larger than " + recordSize + " bytes", SIZE);
    }
  }

  public void checkColumns(int count) {
    if (count > columns) {
      throw past("has more than " + columns + " columns", COLUMNS);
    }
  }

  void checkDepth(int levels) {
    if (levels > depth) {
      throw past("is nested more than " + depth + " deep", DEPTH);
    }
  }

  void checkValues(int count) {
    int most = Math.max(1 << 20, recordSize / BYTES_FOR_EACH_VALUE);
    if (count > most) {
      throw past("has more than " + most + " nested values", SIZE);
    }
  }

  private PastLimit past(String what, Setting limit) {
    return new PastLimit(
        "The record %s, the limit that %s sets.".formatted(what, settings.label(limit.name())));
  }
}
