package dev.thaw.runtime.flink.source;

import java.io.IOException;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputSerializer;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.util.function.BiConsumerWithException;
import org.apache.flink.util.function.FunctionWithException;

/** The bytes of a value in a checkpoint. */
record Versioned<T>(
    BiConsumerWithException<T, DataOutputView, IOException> writer,
    FunctionWithException<DataInputView, T, IOException> reader)
    implements SimpleVersionedSerializer<T> {
  private static final int VERSION = 1;

  @Override
  public int getVersion() {
    return VERSION;
  }

  @Override
  public byte[] serialize(T value) throws IOException {
    DataOutputSerializer out = new DataOutputSerializer(256);
    writer.accept(value, out);
    return out.getCopyOfBuffer();
  }

  @Override
  public T deserialize(int version, byte[] bytes) throws IOException {
    if (version != VERSION) {
      throw new IOException(
          "Cannot restore a changelog's state of version %d: this Thaw reads version %d."
              .formatted(version, VERSION));
    }
    return reader.apply(new DataInputDeserializer(bytes));
  }
}
