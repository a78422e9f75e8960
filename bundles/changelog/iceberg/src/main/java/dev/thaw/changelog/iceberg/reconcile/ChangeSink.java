package dev.thaw.changelog.iceberg.reconcile;

import dev.thaw.firehose.Op;

/** Takes a commit's changes in their final order. */
public interface ChangeSink {
  /** Takes the packed row in {@code data} from {@code start} up to {@code end}. */
  void add(Op op, byte[] data, int start, int end) throws InterruptedException;
}
