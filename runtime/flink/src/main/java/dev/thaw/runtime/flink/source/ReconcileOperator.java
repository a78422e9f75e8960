package dev.thaw.runtime.flink.source;

import static java.util.Objects.requireNonNull;

import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Scan;
import java.util.List;
import java.util.stream.StreamSupport;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.table.data.RowData;
import org.jspecify.annotations.Nullable;

/**
 * Holds the rows of each window until all its splits have ended, and releases windows in order.
 * Every subtask sees the same ends before a barrier, so its whole state is one number that they all
 * share: the first window not released. After a restore, at any parallelism, the later windows are
 * read again and the earlier ones ignored.
 */
final class ReconcileOperator extends AbstractStreamOperator<RowData>
    implements OneInputStreamOperator<Parcel, RowData> {
  private static final long serialVersionUID = 1L;

  private final Scan scan;
  private transient @Nullable Sequencer sequencer;
  private transient @Nullable ListState<Long> state;

  ReconcileOperator(Scan scan) {
    this.scan = scan;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    super.initializeState(context);
    state =
        context
            .getOperatorStateStore()
            .getUnionListState(new ListStateDescriptor<>("next-window", LongSerializer.INSTANCE));
    // They differ only if barriers were not aligned. A change may then repeat, but is not lost.
    long next =
        StreamSupport.stream(state.get().spliterator(), false).min(Long::compare).orElse(0L);
    sequencer =
        new Sequencer(
            Engine.get().reconcile(scan),
            getRuntimeContext().getTaskInfo().getIndexOfThisSubtask(),
            next,
            row -> output.collect(new StreamRecord<>(row)));
  }

  @Override
  public void processElement(StreamRecord<Parcel> record) throws InterruptedException {
    requireNonNull(sequencer).take(record.getValue());
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    super.snapshotState(context);
    // A scheduler may run more reconcilers than there are lanes, and the rest never advance.
    int lanes = getContainingTask().getEnvironment().getInputGate(0).getNumberOfInputChannels();
    boolean hasLane = getRuntimeContext().getTaskInfo().getIndexOfThisSubtask() < lanes;
    requireNonNull(state).update(hasLane ? List.of(requireNonNull(sequencer).next()) : List.of());
  }

  @Override
  public void close() throws Exception {
    try (var _ = sequencer) {
      super.close();
    }
  }
}
