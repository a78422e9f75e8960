package dev.thaw.deletes.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Reads cells one after another, as plain Java values. */
final class Unpacker {
  private static final long MICROS = 1_000_000;
  private static final long NANOS = 1_000_000_000;

  private final byte[] data;
  private int at;

  Unpacker(byte[] data, int start) {
    this.data = data;
    this.at = start;
  }

  @Nullable Object next(Shape shape) {
    int cell = at++;
    if (data[cell] == Cells.NULL) {
      return null;
    }
    at += Math.max(0, shape.kind.width);
    return switch (shape.kind) {
      case BOOLEAN -> data[cell + 1] != 0;
      case INT -> Integer.valueOf(Cells.getInt(data, cell));
      case LONG -> Long.valueOf(Cells.getLong(data, cell));
      case FLOAT -> Float.valueOf(Cells.getFloat(data, cell));
      case DOUBLE -> Double.valueOf(Cells.getDouble(data, cell));
      case DATE -> LocalDate.ofEpochDay(Cells.getInt(data, cell));
      case TIME -> LocalTime.ofNanoOfDay(Cells.getLong(data, cell) * 1000);
      case TIMESTAMP -> local(instant(cell, MICROS));
      case TIMESTAMP_TZ -> instant(cell, MICROS);
      case TIMESTAMP_NS -> local(instant(cell, NANOS));
      case TIMESTAMP_TZ_NS -> instant(cell, NANOS);
      case SHORT_DECIMAL -> BigDecimal.valueOf(Cells.getLong(data, cell), shape.scale);
      case LONG_DECIMAL -> longDecimal(cell, shape.scale);
      case STRING -> string(cell);
      case BYTES -> bytes(cell);
      case UUID -> UUIDUtil.convert(bytes(cell));
      case VARIANT -> VariantCells.unpack(new Unpacker(bytes(cell), 0));
      case STRUCT -> struct(shape);
      case LIST -> list(shape, length(cell));
      case MAP -> map(shape, length(cell));
      case UNKNOWN -> null;
    };
  }

  /** Reads a cell that is only a length. */
  int nextLength() {
    return length(at);
  }

  private int length(int cell) {
    int length = Cells.getLength(data, cell);
    at = cell + Cells.lengthSize(length);
    return length;
  }

  private String string(int cell) {
    int length = length(cell);
    at += length;
    return new String(data, at - length, length, UTF_8);
  }

  private byte[] bytes(int cell) {
    int length = length(cell);
    at += length;
    return Arrays.copyOfRange(data, at - length, at);
  }

  private BigDecimal longDecimal(int cell, int scale) {
    byte[] unscaled = Arrays.copyOfRange(data, cell + 1, at);
    unscaled[0] ^= Byte.MIN_VALUE;
    return new BigDecimal(new BigInteger(unscaled), scale);
  }

  private Instant instant(int cell, long perSecond) {
    long ticks = Cells.getLong(data, cell);
    return Instant.ofEpochSecond(ticks / perSecond, ticks % perSecond * (NANOS / perSecond));
  }

  private static LocalDateTime local(Instant instant) {
    return LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  private Map<String, @Nullable Object> struct(Shape shape) {
    Map<String, @Nullable Object> struct = LinkedHashMap.newLinkedHashMap(shape.children.length);
    for (int i = 0; i < shape.children.length; i++) {
      struct.put(shape.fields.get(i).name(), next(shape.children[i]));
    }
    return struct;
  }

  private List<@Nullable Object> list(Shape shape, int size) {
    List<@Nullable Object> list = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      list.add(next(shape.children[0]));
    }
    return list;
  }

  private Map<@Nullable Object, @Nullable Object> map(Shape shape, int size) {
    Map<@Nullable Object, @Nullable Object> map = LinkedHashMap.newLinkedHashMap(size);
    for (int i = 0; i < size; i++) {
      map.put(next(shape.children[0]), next(shape.children[1]));
    }
    return map;
  }
}
