package dev.thaw.runtime.flink.source;

import org.apache.flink.runtime.io.network.api.writer.SubtaskStateMapper;
import org.apache.flink.runtime.plugable.SerializationDelegate;
import org.apache.flink.streaming.runtime.partitioner.StreamPartitioner;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** The shuffle. There is a lane for each reader, and a scheduler may run fewer reconcilers. */
final class Lanes extends StreamPartitioner<Parcel> {
  private static final long serialVersionUID = 1L;

  /** A restore reads unreleased windows again, so none of their parcels may be restored with it. */
  Lanes() {
    disableUnalignedCheckpoints();
  }

  @Override
  public int selectChannel(SerializationDelegate<StreamRecord<Parcel>> record) {
    return record.getInstance().getValue().lane() % numberOfChannels;
  }

  @Override
  public StreamPartitioner<Parcel> copy() {
    return this;
  }

  @Override
  public SubtaskStateMapper getDownstreamSubtaskStateMapper() {
    return SubtaskStateMapper.FULL;
  }

  @Override
  public boolean isPointwise() {
    return false;
  }

  @Override
  public String toString() {
    return "LANES";
  }
}
