package dev.thaw.firehose;

/** A place between two records: opaque, versioned text that only its own source can read. */
public record Position(String text) {
  @Override
  public String toString() {
    return text;
  }
}
