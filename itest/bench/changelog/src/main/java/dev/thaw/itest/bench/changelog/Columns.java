package dev.thaw.itest.bench.changelog;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;

import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.function.Function;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;

/** The schemas of the tables. A row is a function of its number and of how often it was updated. */
enum Columns {
  /** A long key and seven columns of the usual types. */
  STANDARD(Types.LongType.get(), standard("")),
  NARROW(Types.LongType.get(), List.of()),
  /** 62 columns. */
  WIDE(Types.LongType.get(), wide()),
  /** A text of 500 characters. */
  LONG_STRINGS(Types.LongType.get(), List.of(text("body", 500))),
  /** A struct, a list and a map. */
  NESTED(Types.LongType.get(), nested()),
  /** As {@link #STANDARD}, with random UUIDs as text for keys. */
  UUID_KEYS(Types.StringType.get(), standard(""));

  private record Column(String name, Type type, Function<SplittableRandom, Object> value) {}

  @SuppressWarnings("ImmutableEnumChecker") // Never changed.
  private final List<Column> others;

  @SuppressWarnings("ImmutableEnumChecker")
  private final GenericRecord blank;

  Columns(Type key, List<Column> others) {
    List<Types.NestedField> fields = new ArrayList<>();
    fields.add(required(1, "id", key));
    fields.add(optional(2, "quantity", Types.IntegerType.get()));
    others.forEach(column -> fields.add(optional(fields.size() + 1, column.name, column.type)));
    this.others = others;
    this.blank = GenericRecord.create(new Schema(fields));
  }

  Schema schema() {
    return new Schema(blank.struct().fields());
  }

  /** An update changes {@code quantity}, which is spread evenly over 0 to 999. */
  Record row(long number, int revision) {
    SplittableRandom random = new SplittableRandom(number);
    Record row = blank.copy();
    row.set(
        0, this == UUID_KEYS ? new UUID(random.nextLong(), random.nextLong()).toString() : number);
    row.set(1, (random.nextInt(1000) + revision) % 1000);
    for (int i = 0; i < others.size(); i++) {
      row.set(i + 2, others.get(i).value.apply(random));
    }
    return row;
  }

  private static List<Column> standard(String suffix) {
    List<String> states = List.of("new", "paid", "packed", "shipped", "delivered", "returned");
    OffsetDateTime start = OffsetDateTime.parse("2026-01-01T00:00:00Z");
    return List.of(
        new Column(
            "amount" + suffix,
            Types.DecimalType.of(12, 2),
            random -> BigDecimal.valueOf(random.nextInt(10_000_000), 2)),
        new Column("score" + suffix, Types.DoubleType.get(), SplittableRandom::nextDouble),
        new Column(
            "status" + suffix,
            Types.StringType.get(),
            random -> states.get(random.nextInt(states.size()))),
        text("token" + suffix, 24),
        new Column(
            "created_at" + suffix,
            Types.TimestampType.withZone(),
            random -> start.plusNanos(random.nextLong(31_536_000_000L) * 1_000_000)),
        new Column("active" + suffix, Types.BooleanType.get(), SplittableRandom::nextBoolean));
  }

  private static List<Column> wide() {
    List<Column> columns = new ArrayList<>();
    for (int i = 0; i < 10; i++) {
      columns.addAll(standard("_" + i));
    }
    return columns;
  }

  /** The field ids are those that a new table gives out. */
  private static List<Column> nested() {
    Type text = Types.StringType.get();
    Type number = Types.IntegerType.get();
    var address = Types.StructType.of(optional(6, "street", text), optional(7, "zip", number));
    GenericRecord blank = GenericRecord.create(address);
    return List.of(
        new Column(
            "address",
            address,
            random -> blank.copy("street", hex(random, 16), "zip", random.nextInt(100_000))),
        new Column(
            "items",
            Types.ListType.ofOptional(8, Types.LongType.get()),
            random -> random.longs(random.nextInt(6), 0, 1_000_000).boxed().toList()),
        new Column(
            "counts",
            Types.MapType.ofOptional(9, 10, text, number),
            random -> Map.of("views", random.nextInt(1000), "clicks", random.nextInt(50))));
  }

  private static Column text(String name, int length) {
    return new Column(name, Types.StringType.get(), random -> hex(random, length));
  }

  private static String hex(SplittableRandom random, int length) {
    byte[] bytes = new byte[length / 2];
    random.nextBytes(bytes);
    return HexFormat.of().formatHex(bytes);
  }
}
