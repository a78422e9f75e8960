package dev.thaw.runtime.flink.source;

import dev.thaw.runtime.flink.bridge.Rows;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;

/** A parcel's bytes on the network. No checkpoint holds them. */
public final class ParcelSerializer extends TypeSerializerSingleton<Parcel> {
  private static final long serialVersionUID = 1L;

  /** Flink asks every serializer for one. */
  public static final class Snapshot extends SimpleTypeSerializerSnapshot<Parcel> {
    public Snapshot() {
      super(ParcelSerializer::new);
    }
  }

  @Override
  public void serialize(Parcel parcel, DataOutputView out) throws IOException {
    out.writeLong(parcel.window());
    out.writeInt(parcel.lane());
    out.writeBoolean(parcel instanceof Parcel.End);
    switch (parcel) {
      case Parcel.End end -> out.writeInt(end.splits());
      case Parcel.Data(_, boolean direct, Rows rows) -> {
        out.writeBoolean(direct);
        out.writeInt(rows.commit());
        out.writeBoolean(rows.adds());
        ByteBuffer offsets = ByteBuffer.allocate(Integer.BYTES * rows.offsets().length);
        offsets.asIntBuffer().put(rows.offsets());
        write(offsets.array(), out);
        write(rows.data(), out);
      }
    }
  }

  @Override
  public Parcel deserialize(DataInputView in) throws IOException {
    long window = in.readLong();
    int lane = in.readInt();
    if (in.readBoolean()) {
      return new Parcel.End(window, lane, in.readInt());
    }
    boolean direct = in.readBoolean();
    int commit = in.readInt();
    boolean adds = in.readBoolean();
    byte[] packed = read(in);
    int[] offsets = new int[packed.length / Integer.BYTES];
    ByteBuffer.wrap(packed).asIntBuffer().get(offsets);
    return new Parcel.Data(window, direct, new Rows(lane, commit, adds, read(in), offsets));
  }

  @Override
  public Parcel deserialize(Parcel reuse, DataInputView in) throws IOException {
    return deserialize(in);
  }

  private static void write(byte[] bytes, DataOutputView out) throws IOException {
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  private static byte[] read(DataInputView in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return bytes;
  }

  @Override
  public boolean isImmutableType() {
    return true;
  }

  @Override
  public Parcel createInstance() {
    return new Parcel.End(0, 0, 0);
  }

  @Override
  public Parcel copy(Parcel parcel) {
    return parcel;
  }

  @Override
  public Parcel copy(Parcel parcel, Parcel reuse) {
    return parcel;
  }

  @Override
  public void copy(DataInputView in, DataOutputView out) throws IOException {
    serialize(deserialize(in), out);
  }

  @Override
  public int getLength() {
    return -1;
  }

  @Override
  public TypeSerializerSnapshot<Parcel> snapshotConfiguration() {
    return new Snapshot();
  }
}
