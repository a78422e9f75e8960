package dev.thaw.runtime.flink;

import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Scan;
import dev.thaw.runtime.flink.source.Topology;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.types.logical.RowType;

/**
 * The changelog of an Iceberg table, for a DataStream program.
 *
 * {@snippet :
 * DataStream<RowData> changes = ThawSource.of(Map.of("table", "s3://lake/db/orders")).stream(env, "orders");
 * }
 */
public final class ThawSource {
  private final Scan scan;

  private ThawSource(Scan scan) {
    this.scan = scan;
  }

  /**
   * Opens the table to check the options, which are those of {@code thaw-iceberg} and {@code
   * columns}.
   *
   * @throws ValidationException if they are wrong
   */
  public static ThawSource of(Map<String, String> options) {
    return new ThawSource(Engine.get().scan(options, null, List.of()));
  }

  /** The names and types of the rows' fields. */
  public RowType rowType() {
    return scan.row();
  }

  /**
   * Adds the source to a job. Each row has its {@link RowKind}, and the changes of one key come in
   * order from one subtask.
   *
   * @param uid identifies its state in savepoints
   */
  public DataStream<RowData> stream(StreamExecutionEnvironment environment, String uid) {
    return Topology.add(environment, scan, part -> Optional.of(uid + "-" + part));
  }
}
