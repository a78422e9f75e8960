package dev.thaw.shell.firehose;

import dev.thaw.firehose.RowWithRaw;
import java.io.Flushable;
import java.io.IOException;

/** A way to show a sample. */
interface View extends Flushable {
  void add(RowWithRaw record) throws IOException;

  /** Ends the sample with a line on its size, and one, perhaps empty, on what was detected. */
  void finish(String summary, String detected) throws IOException;
}
