package dev.thaw.itest.tables;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantMetadata;
import org.apache.iceberg.variants.Variants;
import org.jspecify.annotations.Nullable;

/**
 * Makes up a row of any schema from a key and a revision, the same each time. A string column
 * {@code name} holds {@code name-7} for key 7, and {@code name-7.1} after one update. From key 10
 * on, some values are null, empty or awkward, such as NaN.
 */
final class Samples {
  private static final double[] AWKWARD = {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY};
  private static final LocalDateTime EPOCH = LocalDate.EPOCH.atStartOfDay();

  private final SplittableRandom random;
  private final String suffix;
  private final boolean awkward;

  private Samples(long key, int revision) {
    this.random = new SplittableRandom(key * 1_000_003 + revision);
    this.suffix = "-" + key + (revision == 0 ? "" : "." + revision);
    this.awkward = key >= 10;
  }

  static Record row(Schema schema, long key, int revision) {
    Record row = new Samples(key, revision).struct(schema.asStruct());
    row.set(0, key(schema, key));
    return row;
  }

  /** What the first column holds for a key. */
  static Object key(Schema schema, long key) {
    Types.NestedField first = schema.columns().getFirst();
    return switch (first.type().typeId()) {
      case LONG -> key;
      case INTEGER -> Math.toIntExact(key);
      default -> new Samples(key, 0).present(first);
    };
  }

  private Record struct(Types.StructType type) {
    Record struct = GenericRecord.create(type);
    for (int i = 0; i < type.fields().size(); i++) {
      struct.set(i, value(type.fields().get(i)));
    }
    return struct;
  }

  private @Nullable Object value(Types.NestedField field) {
    boolean absent = field.type() instanceof Types.UnknownType || (field.isOptional() && odd());
    return absent ? null : present(field);
  }

  private Object present(Types.NestedField field) {
    Type type = field.type();
    return switch (type) {
      case Types.BooleanType _ -> random.nextBoolean();
      case Types.IntegerType _ -> odd() ? Integer.MIN_VALUE : random.nextInt(-50, 50);
      case Types.LongType _ -> odd() ? Long.MAX_VALUE : random.nextLong(-50, 50);
      case Types.FloatType _ -> (float) real();
      case Types.DoubleType _ -> real();
      case Types.DecimalType decimal -> decimal(decimal);
      case Types.StringType _ ->
          odd() ? "é\"\n😀".repeat(random.nextInt(3)) : field.name() + suffix;
      case Types.UUIDType _ -> new UUID(random.nextLong(), random.nextLong());
      case Types.FixedType fixed -> bytes(fixed.length());
      case Types.BinaryType _ -> ByteBuffer.wrap(bytes(random.nextInt(6)));
      case Types.GeometryType _, Types.GeographyType _ -> point();
      case Types.DateType _ -> LocalDate.ofEpochDay(random.nextInt(-20_000, 30_000));
      case Types.TimeType _ -> LocalTime.ofNanoOfDay(random.nextLong(86_400_000_000L) * 1000);
      case Types.TimestampType micros -> timestamp(1000, micros.shouldAdjustToUTC());
      case Types.TimestampNanoType nanos -> timestamp(1, nanos.shouldAdjustToUTC());
      case Types.VariantType _ -> variant();
      case Types.StructType struct -> struct(struct);
      case Types.ListType list -> list(list);
      case Types.MapType map -> map(map);
      default -> throw new IllegalArgumentException("No sample for " + type);
    };
  }

  private boolean odd() {
    return awkward && random.nextInt(6) == 0;
  }

  private double real() {
    return odd() ? AWKWARD[random.nextInt(AWKWARD.length)] : random.nextInt(-1000, 1000) / 10.0;
  }

  private BigDecimal decimal(Types.DecimalType type) {
    BigInteger unscaled = new BigInteger(bytes(17)).remainder(BigInteger.TEN.pow(type.precision()));
    return new BigDecimal(unscaled, type.scale());
  }

  private byte[] bytes(int length) {
    byte[] bytes = new byte[length];
    random.nextBytes(bytes);
    return bytes;
  }

  /** In well-known binary. */
  private ByteBuffer point() {
    ByteBuffer point = ByteBuffer.allocate(21).order(ByteOrder.LITTLE_ENDIAN);
    point.put((byte) 1).putInt(1).putDouble(random.nextInt(90)).putDouble(random.nextInt(90));
    return ByteBuffer.wrap(point.array());
  }

  private Object timestamp(int stepNanos, boolean zoned) {
    LocalDateTime time =
        EPOCH
            .plusSeconds(random.nextInt())
            .plusNanos(random.nextLong(1_000_000_000 / stepNanos) * stepNanos);
    return zoned ? time.atOffset(ZoneOffset.UTC) : time;
  }

  private Variant variant() {
    if (random.nextBoolean()) {
      return Variant.of(Variants.emptyMetadata(), Variants.of("text" + suffix));
    }
    VariantMetadata names = Variants.metadata("flags", "n");
    var flags = Variants.array();
    flags.add(Variants.of(random.nextBoolean()));
    flags.add(Variants.ofNull());
    var object = Variants.object(names);
    object.put("flags", flags);
    object.put("n", Variants.of(random.nextLong()));
    return Variant.of(names, object);
  }

  private List<@Nullable Object> list(Types.ListType type) {
    List<@Nullable Object> list = new ArrayList<>();
    for (int left = size(); left > 0; left--) {
      list.add(value(type.fields().getFirst()));
    }
    return list;
  }

  private Map<Object, @Nullable Object> map(Types.MapType type) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int left = size(); left > 0; left--) {
      Types.NestedField key = type.fields().getFirst();
      map.put(
          key.type() instanceof Types.StringType ? "key" + left : present(key),
          value(type.fields().getLast()));
    }
    return map;
  }

  private int size() {
    return odd() ? 0 : random.nextInt(1, 4);
  }
}
