package dev.thaw.firehose.records;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.Type;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** For each untyped column of some rows, the first type that reads all its cells. */
public final class TypeSuggestions {
  private static final List<String> TRIED =
      List.of(
          "long",
          "decimal",
          "boolean",
          "date",
          "datetime",
          "timestamp",
          "timestamp_ns",
          "time",
          "uuid");

  /** A postcode or a telephone number would lose its first character as a number. */
  private static final Pattern CODE = Pattern.compile("\\s*(0\\d|\\+)[\\d ]*");

  private final List<CellType> types;
  private final Map<String, List<CellType>> fitting = new LinkedHashMap<>();

  /** Reads cells as the settings of their source would. */
  public TypeSuggestions(Settings settings) {
    Spelling spelling = Spelling.of(settings);
    types = TRIED.stream().map(name -> CellType.named(name, spelling, false)).toList();
  }

  public void add(Row row) {
    for (int i = 0; i < row.size(); i++) {
      Field field = row.schema().fields().get(i);
      Object cell = row.get(i);
      boolean untyped = field.type() == Type.Simple.STRING || field.type() == Type.Simple.ANY;
      if (untyped && field.id() == Field.NO_ID && cell != null && !cell.toString().isBlank()) {
        fitting
            .computeIfAbsent(field.name(), _ -> new ArrayList<>(types))
            .removeIf(type -> !fits(field, type, cell));
      }
    }
  }

  /** A value for the setting {@code types}; empty if there is nothing to suggest. */
  public String setting() {
    return fitting.entrySet().stream()
        .filter(column -> !column.getValue().isEmpty())
        .map(column -> column.getKey() + "=" + column.getValue().getFirst().name())
        .collect(Collectors.joining(","));
  }

  private static boolean fits(Field field, CellType type, Object cell) {
    String text = cell.toString();
    if (CODE.matcher(text).matches()
        || (type.type() == Type.Simple.LONG && text.matches(".*[.,]\\d{0,2}"))) {
      return false;
    }
    try {
      var _ = new Column(field, type, Set.of()).read(cell);
      return true;
    } catch (RecordException _) {
      return false;
    }
  }
}
