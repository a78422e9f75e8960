package dev.thaw.format;

import dev.thaw.firehose.Batch;
import java.io.Flushable;
import java.io.IOException;
import java.util.List;
import org.osgi.annotation.versioning.ProviderType;

/**
 * Writes batches as UTF-8, for one thread. It buffers until {@link #flush}, after which the output
 * ends with a whole record. It never closes its stream.
 */
@ProviderType
public interface BatchWriter extends Flushable {
  /** Writes a batch's rows. A bad record among them is thrown as an error that names its place. */
  void write(Batch batch) throws IOException;

  /** The column names that the output stands under so far; none if the format needs none. */
  default List<String> header() {
    return List.of();
  }
}
