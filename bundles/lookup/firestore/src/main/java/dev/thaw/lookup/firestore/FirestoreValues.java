package dev.thaw.lookup.firestore;

import com.google.firestore.v1.Value;
import dev.thaw.base.ThawException;
import dev.thaw.lookup.LooseColumns;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Firestore's values as plain ones. A reference is its path; a vector is stored as a map. */
final class FirestoreValues {
  private FirestoreValues() {}

  static @Nullable Object plain(Value value) {
    return switch (value.getValueTypeCase()) {
      case NULL_VALUE -> null;
      case BOOLEAN_VALUE -> value.getBooleanValue();
      case INTEGER_VALUE -> value.getIntegerValue();
      case DOUBLE_VALUE -> value.getDoubleValue();
      case STRING_VALUE -> value.getStringValue();
      case BYTES_VALUE -> value.getBytesValue().toByteArray();
      case REFERENCE_VALUE -> value.getReferenceValue();
      case TIMESTAMP_VALUE ->
          Instant.ofEpochSecond(
              value.getTimestampValue().getSeconds(), value.getTimestampValue().getNanos());
      case GEO_POINT_VALUE ->
          new TreeMap<>(
              Map.of(
                  "latitude", value.getGeoPointValue().getLatitude(),
                  "longitude", value.getGeoPointValue().getLongitude()));
      case MAP_VALUE ->
          LooseColumns.all(value.getMapValue().getFieldsMap(), FirestoreValues::plain);
      case ARRAY_VALUE -> {
        List<@Nullable Object> items = new ArrayList<>();
        value.getArrayValue().getValuesList().forEach(item -> items.add(plain(item)));
        yield items;
      }
      default ->
          throw new ThawException(
              "A field's kind, " + value.getValueTypeCase() + ", cannot be read.");
    };
  }
}
