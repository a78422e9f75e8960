package dev.thaw.firehose;

import java.util.Locale;

/** What happened to a row. An update is two adjacent rows, and no batch ends between them. */
public enum Op {
  INSERT,
  DELETE,
  UPDATE_BEFORE,
  UPDATE_AFTER;

  private final String label = name().toLowerCase(Locale.ROOT);

  /** Whether the row is there after the change. */
  public boolean adds() {
    return this == INSERT || this == UPDATE_AFTER;
  }

  /** The name in output, such as {@code update_before}. */
  public String label() {
    return label;
  }
}
