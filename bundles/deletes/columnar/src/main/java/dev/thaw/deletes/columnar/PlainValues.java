package dev.thaw.deletes.columnar;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The values of a page or a dictionary in Parquet's plain layout, where each can be reached by its
 * index. Parquet's own readers bring the other encodings into that layout.
 */
final class PlainValues {
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private final ColumnDescriptor leaf;
  private final PrimitiveTypeName type;
  private final int fixedLength;
  private int[] starts = new int[0];
  private int base;
  byte[] data = new byte[0];
  int count;

  PlainValues(ColumnDescriptor leaf) {
    this.leaf = leaf;
    type = leaf.getPrimitiveType().getPrimitiveTypeName();
    fixedLength =
        switch (type) {
          case INT32, FLOAT -> Integer.BYTES;
          case INT64, DOUBLE -> Long.BYTES;
          case FIXED_LEN_BYTE_ARRAY -> leaf.getPrimitiveType().getTypeLength();
          default -> -1;
        };
  }

  /** Takes up {@code values} values that begin at {@code start} in a page. */
  void read(Encoding encoding, Page page, int start, int values) throws IOException {
    count = values;
    boolean plain = encoding == Encoding.PLAIN;
    data = plain ? page.data() : transcode(encoding, page, start);
    base = plain ? start : 0;
    long end =
        switch (type) {
          case BINARY -> findStarts();
          case BOOLEAN -> base + (count + 7L) / 8;
          default -> base + (long) fixedLength * count;
        };
    if (end > (plain ? page.length() : data.length)) {
      throw new IOException("a page of column " + leaf.getPath()[0] + " lacks values");
    }
  }

  boolean getBoolean(int index) {
    return (data[base + (index >> 3)] >> (index & 7) & 1) != 0;
  }

  int getInt(int index) {
    return (int) INT.get(data, base + Integer.BYTES * index);
  }

  long getLong(int index) {
    return (long) LONG.get(data, base + Long.BYTES * index);
  }

  /** Where the bytes of a value start in {@link #data}. */
  int start(int index) {
    return fixedLength >= 0 ? base + fixedLength * index : starts[index] + Integer.BYTES;
  }

  int length(int index) {
    return fixedLength >= 0 ? fixedLength : starts[index + 1] - starts[index] - Integer.BYTES;
  }

  /** Each value is led by its length. */
  private int findStarts() {
    if (starts.length <= count) {
      starts = new int[count + 1];
    }
    int at = base;
    for (int i = 0; i < count; i++) {
      starts[i] = at;
      at += Integer.BYTES + (int) INT.get(data, at);
    }
    starts[count] = at;
    return at;
  }

  private byte[] transcode(Encoding encoding, Page page, int start) throws IOException {
    ValuesReader reader = encoding.getValuesReader(leaf, ValuesType.VALUES);
    reader.initFromPage(page.valueCount(), page.stream(start));
    if (type == PrimitiveTypeName.BINARY || type == PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY) {
      return transcodeBytes(reader);
    }
    byte[] out = new byte[type == PrimitiveTypeName.BOOLEAN ? count / 8 + 1 : fixedLength * count];
    for (int i = 0; i < count; i++) {
      switch (type) {
        case BOOLEAN -> out[i >> 3] |= (byte) (reader.readBoolean() ? 1 << (i & 7) : 0);
        case INT32 -> INT.set(out, 4 * i, reader.readInteger());
        case FLOAT -> INT.set(out, 4 * i, Float.floatToRawIntBits(reader.readFloat()));
        case INT64 -> LONG.set(out, 8 * i, reader.readLong());
        default -> LONG.set(out, 8 * i, Double.doubleToRawLongBits(reader.readDouble()));
      }
    }
    return out;
  }

  private byte[] transcodeBytes(ValuesReader reader) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    byte[] length = new byte[Integer.BYTES];
    for (int i = 0; i < count; i++) {
      Binary value = reader.readBytes();
      if (fixedLength < 0) {
        INT.set(length, 0, value.length());
        out.write(length);
      }
      value.writeTo(out);
    }
    return out.toByteArray();
  }
}
