package dev.thaw.firehose.records;

import dev.thaw.base.Names;
import dev.thaw.base.Setting;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The types that a user has given to columns, whose names match in any letter case. */
public final class ColumnTypes {
  private static final Setting TYPES =
      Setting.of(
          "types",
          "Columns with their types, such as amount=decimal,day=date. Types: "
              + String.join(", ", CellType.NAMES)
              + ".");
  public static final List<Setting> SETTINGS =
      Stream.concat(Stream.of(TYPES), Spelling.SETTINGS.stream()).toList();

  private final Spelling spelling;
  private final Map<String, CellType> exact = new LinkedHashMap<>();
  private final Map<String, CellType> anyCase = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  /** {@code decimalCommas}: whether the source seems to write them, so 1.234 is in doubt. */
  public ColumnTypes(Settings settings, boolean decimalCommas) {
    spelling = Spelling.of(settings);
    settings
        .parse(TYPES.name(), "a list such as amount=decimal,day=date", ColumnTypes::declarations)
        .orElse(Map.of())
        .forEach((name, type) -> exact.put(name, CellType.named(type, spelling, decimalCommas)));
    anyCase.putAll(exact);
  }

  /** The column with a name, which has the type {@code untyped} unless it was given one. */
  public Column column(String name, Type untyped) {
    CellType type = exact.getOrDefault(name, anyCase.get(name));
    return new Column(Field.of(name, type == null ? untyped : type.type()), type, spelling.nulls());
  }

  /** Refuses a type for a column that is not among {@code names}. */
  public void requireAmong(List<String> names, String source) {
    for (String typed : exact.keySet()) {
      if (names.stream().noneMatch(typed::equalsIgnoreCase)) {
        throw new ThawException(
            "%s has no column %s, which %s names. %s"
                .formatted(
                    source,
                    typed,
                    spelling.settings().label(TYPES.name()),
                    Names.suggest(typed, names)));
      }
    }
  }

  /** Splits at a comma that follows a type, so that a name or {@code decimal(9,2)} may hold one. */
  private static Map<String, String> declarations(String text) {
    Map<String, String> types = new LinkedHashMap<>();
    for (String item : text.split("(?<==\\s{0,9}\\w{1,20}(\\([\\d, ]{1,9}\\))?\\s{0,9}),", 0)) {
      int equals = item.lastIndexOf('=');
      if (equals < 1) {
        throw new IllegalArgumentException(item);
      }
      String type = item.substring(equals + 1).strip().toLowerCase(Locale.ROOT);
      types.put(item.substring(0, equals).strip(), type);
    }
    return types;
  }
}
