package dev.thaw.firehose;

/**
 * Where a record stands.
 *
 * @param source a file, a topic's partition or a snapshot
 * @param unit what {@code number} counts: "line" or "offset"
 */
public record Place(String source, String unit, long number) {
  @Override
  public String toString() {
    return source + ", " + unit + " " + number;
  }
}
