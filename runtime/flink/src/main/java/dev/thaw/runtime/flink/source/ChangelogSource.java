package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Engine;
import dev.thaw.runtime.flink.bridge.Scan;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.table.api.ValidationException;

/** The plan and read steps, as a source of parcels. */
record ChangelogSource(Scan scan) implements Source<Parcel, Position, Agenda> {
  @Override
  public Boundedness getBoundedness() {
    return scan.follow() ? Boundedness.CONTINUOUS_UNBOUNDED : Boundedness.BOUNDED;
  }

  @Override
  public SplitEnumerator<Position, Agenda> createEnumerator(
      SplitEnumeratorContext<Position> context) {
    return new Enumerator(context, scan, Agenda.of(scan.table()));
  }

  @Override
  public SplitEnumerator<Position, Agenda> restoreEnumerator(
      SplitEnumeratorContext<Position> context, Agenda agenda) {
    if (!agenda.table().equals(scan.table())) {
      throw new ValidationException(
          "Cannot restore: the state is of another table than %s, or it was dropped and created again."
              .formatted(scan.name()));
    }
    return new Enumerator(context, scan, agenda);
  }

  @Override
  public SourceReader<Parcel, Position> createReader(SourceReaderContext context) {
    return new SplitReader(context, Engine.get().read(scan, context.currentParallelism()));
  }

  @Override
  public SimpleVersionedSerializer<Position> getSplitSerializer() {
    return Position.SERIALIZER;
  }

  @Override
  public SimpleVersionedSerializer<Agenda> getEnumeratorCheckpointSerializer() {
    return Agenda.SERIALIZER;
  }
}
