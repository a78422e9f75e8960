package dev.thaw.runtime.flink.bridge;

/**
 * Packed rows that one commit adds or removes, whose keys all belong to one lane.
 *
 * @param commit counts from 0 within its window
 * @param offsets where each row starts in {@code data}, and then where the last one ends
 */
@SuppressWarnings("ArrayRecordComponent") // Handed over, never compared.
public record Rows(int lane, int commit, boolean adds, byte[] data, int[] offsets) {
  public int size() {
    return offsets.length - 1;
  }
}
