package dev.thaw.pipeline;

import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import java.util.Optional;
import java.util.function.Consumer;
import org.osgi.annotation.versioning.ConsumerType;

/** A sink's table and its checkpoint at one moment, for comparison with the source. One thread. */
@ConsumerType
public interface Mirror extends AutoCloseable {
  /** The checkpoint that the rows belong to; empty if the pipeline has not committed. */
  Optional<String> checkpoint();

  /** Streams every row, in any order, as an insert of the fields of {@code schema}. */
  void read(RowSchema schema, Consumer<Row> rows) throws OutageException;

  /**
   * A row of the source as {@link #read} gives it back. A sink that reads a value back in another
   * form, such as a struct as JSON text, puts it in that form here. Values are compared by their
   * content, and need not be of their field's type.
   */
  default Row asStored(Row row) {
    return row;
  }

  @Override
  void close();
}
