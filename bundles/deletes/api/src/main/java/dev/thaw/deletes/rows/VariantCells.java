package dev.thaw.deletes.rows;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.variants.Variant;
import org.apache.iceberg.variants.VariantArray;
import org.apache.iceberg.variants.VariantObject;
import org.apache.iceberg.variants.VariantValue;
import org.jspecify.annotations.Nullable;

/**
 * Packs a variant as a tag and cells for each of its values. Its own encoding will not do: equal
 * variants differ in their dictionaries, their integer widths and their shredding.
 */
final class VariantCells {
  private enum Tag {
    NULL(Types.UnknownType.get()),
    BOOLEAN(Types.BooleanType.get()),
    INTEGER(Types.LongType.get()),
    FLOAT(Types.FloatType.get()),
    DOUBLE(Types.DoubleType.get()),
    DECIMAL(Types.StringType.get()),
    DATE(Types.DateType.get()),
    TIME(Types.TimeType.get()),
    TIMESTAMP(Types.TimestampType.withoutZone()),
    TIMESTAMP_TZ(Types.TimestampType.withZone()),
    TIMESTAMP_NS(Types.TimestampNanoType.withoutZone()),
    TIMESTAMP_TZ_NS(Types.TimestampNanoType.withZone()),
    STRING(Types.StringType.get()),
    BINARY(Types.BinaryType.get()),
    UUID(Types.UUIDType.get()),
    ARRAY(Types.UnknownType.get()),
    OBJECT(Types.UnknownType.get());

    @SuppressWarnings("ImmutableEnumChecker") // Nothing changes a shape.
    final Shape shape;

    Tag(Type type) {
      shape = new Shape(type);
    }
  }

  private static final List<Tag> TAGS = List.of(Tag.values());

  private VariantCells() {}

  static byte[] pack(Variant variant) {
    RowBuilder out = new RowBuilder();
    pack(variant.value(), out);
    return out.build().data();
  }

  private static void pack(VariantValue value, RowBuilder out) {
    Tag tag = tagOf(value);
    out.putLength(TAGS.indexOf(tag));
    switch (tag) {
      case NULL -> out.putNull();
      case DECIMAL -> Packer.pack(tag.shape, value.asPrimitive().get().toString(), out);
      case ARRAY -> {
        VariantArray array = value.asArray();
        out.putLength(array.numElements());
        for (int i = 0; i < array.numElements(); i++) {
          pack(array.get(i), out);
        }
      }
      case OBJECT -> {
        VariantObject object = value.asObject();
        TreeSet<String> names = new TreeSet<>();
        object.fieldNames().forEach(names::add);
        out.putLength(names.size());
        for (String name : names) {
          Packer.pack(Tag.STRING.shape, name, out);
          pack(object.get(name), out);
        }
      }
      default -> Packer.pack(tag.shape, value.asPrimitive().get(), out);
    }
  }

  static @Nullable Object unpack(Unpacker cells) {
    Tag tag = TAGS.get(cells.nextLength());
    return switch (tag) {
      case DECIMAL -> new BigDecimal(String.valueOf(cells.next(tag.shape)));
      case ARRAY -> {
        List<@Nullable Object> array = new ArrayList<>();
        for (int left = cells.nextLength(); left > 0; left--) {
          array.add(unpack(cells));
        }
        yield array;
      }
      case OBJECT -> {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int left = cells.nextLength(); left > 0; left--) {
          object.put(String.valueOf(cells.next(Tag.STRING.shape)), unpack(cells));
        }
        yield object;
      }
      default -> cells.next(tag.shape);
    };
  }

  private static Tag tagOf(VariantValue value) {
    return switch (value.type()) {
      case NULL -> Tag.NULL;
      case BOOLEAN_TRUE, BOOLEAN_FALSE -> Tag.BOOLEAN;
      case INT8, INT16, INT32, INT64 -> Tag.INTEGER;
      case FLOAT -> Tag.FLOAT;
      case DOUBLE -> Tag.DOUBLE;
      case DECIMAL4, DECIMAL8, DECIMAL16 -> Tag.DECIMAL;
      case DATE -> Tag.DATE;
      case TIME -> Tag.TIME;
      case TIMESTAMPNTZ -> Tag.TIMESTAMP;
      case TIMESTAMPTZ -> Tag.TIMESTAMP_TZ;
      case TIMESTAMPNTZ_NANOS -> Tag.TIMESTAMP_NS;
      case TIMESTAMPTZ_NANOS -> Tag.TIMESTAMP_TZ_NS;
      case STRING -> Tag.STRING;
      case BINARY -> Tag.BINARY;
      case UUID -> Tag.UUID;
      case ARRAY -> Tag.ARRAY;
      case OBJECT -> Tag.OBJECT;
    };
  }
}
