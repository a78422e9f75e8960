package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Scan;
import java.util.Optional;
import java.util.function.Function;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.api.common.eventtime.WatermarkStrategy;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.transformations.PartitionTransformation;
import org.apache.flink.table.api.ValidationException;
import org.apache.flink.table.data.RowData;
import org.apache.flink.table.runtime.typeutils.InternalTypeInfo;

/** Puts the readers, the shuffle and the reconcile operator into a job. */
public final class Topology {
  private Topology() {}

  /** Adds them, with {@code uids} naming the state of each part. */
  public static DataStream<RowData> add(
      StreamExecutionEnvironment environment, Scan scan, Function<String, Optional<String>> uids) {
    requireStreaming(environment, scan);
    SingleOutputStreamOperator<Parcel> parcels =
        environment.fromSource(
            new ChangelogSource(scan),
            WatermarkStrategy.noWatermarks(),
            "Read " + scan.name(),
            new ParcelType());
    uids.apply("read").ifPresent(parcels::uid);

    DataStream<Parcel> shuffled =
        new DataStream<>(
            environment, new PartitionTransformation<>(parcels.getTransformation(), new Lanes()));
    SingleOutputStreamOperator<RowData> changes =
        shuffled.transform(
            "Reconcile " + scan.name(),
            InternalTypeInfo.of(scan.row()),
            new ReconcileOperator(scan));
    uids.apply("reconcile").ifPresent(changes::uid);
    return changes;
  }

  private static void requireStreaming(StreamExecutionEnvironment environment, Scan scan) {
    RuntimeExecutionMode mode = environment.getConfiguration().get(ExecutionOptions.RUNTIME_MODE);
    if (mode == RuntimeExecutionMode.BATCH
        || (mode == RuntimeExecutionMode.AUTOMATIC && !scan.follow())) {
      throw new ValidationException(
          "A changelog is a stream, even when it ends. Set execution.runtime-mode to STREAMING.");
    }
    if (environment.getCheckpointConfig().isCheckpointingEnabled()
        && environment.getCheckpointConfig().getCheckpointingConsistencyMode()
            == CheckpointingMode.AT_LEAST_ONCE) {
      throw new ValidationException(
          "A changelog that repeats a change is wrong. Set execution.checkpointing.mode to EXACTLY_ONCE.");
    }
  }
}
