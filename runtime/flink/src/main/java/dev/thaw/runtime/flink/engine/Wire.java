package dev.thaw.runtime.flink.engine;

import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.flink.util.InstantiationUtil;

/**
 * The engine's objects between the processes of one job, which Flink's class loader cannot read.
 */
final class Wire {
  private Wire() {}

  static byte[] write(Object value) {
    try {
      return InstantiationUtil.serializeObject(value);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static <T> T read(byte[] bytes, Class<T> type) {
    try {
      return type.cast(InstantiationUtil.deserializeObject(bytes, Wire.class.getClassLoader()));
    } catch (IOException | ClassNotFoundException e) {
      throw new IllegalStateException(
          "Cannot read a split. Does every node have the same Thaw jar?", e);
    }
  }
}
