package dev.thaw.lookup.bigtable;

import com.google.bigtable.v2.ColumnRange;
import com.google.bigtable.v2.RowFilter;
import com.google.protobuf.ByteString;
import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Type;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.lookup.LooseColumns;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which cells are read, and what their bytes mean. Bigtable itself does not know. */
final class Cells {
  /** Numbers are 8 bytes, big-endian, as Bigtable's counters and aggregates are. */
  private enum Encoding {
    STRING,
    BYTES,
    LONG,
    DOUBLE
  }

  private final Settings settings;
  private final LooseColumns columns;
  private final Encoding usual;
  private final Map<String, Encoding> encodings = new HashMap<>();

  Cells(Settings settings) {
    this.settings = settings;
    columns = new LooseColumns(settings.list("columns"));
    columns.chosen().forEach(column -> checkName(column, "columns"));
    usual = settings.choice("type", Encoding.STRING);
    for (String item : settings.list("types")) {
      int split = item.lastIndexOf('=');
      if (split < 0) {
        throw new ThawException(
            "The setting %s needs FAMILY:QUALIFIER=TYPE, not '%s'."
                .formatted(settings.label("types"), item));
      }
      encodings.put(
          checkName(item.substring(0, split).strip(), "types"),
          settings.with("types", item.substring(split + 1)).choice("types", usual));
    }
  }

  Type type() {
    return columns.type(column -> Simple.valueOf(encoding(column).name()));
  }

  RowFilter filter() {
    RowFilter.Builder newest = RowFilter.newBuilder().setCellsPerColumnLimitFilter(1);
    if (columns.chosen().isEmpty()) {
      return newest.build();
    }
    // A row with none of the chosen columns would be left out, and look like a miss.
    RowFilter.Builder any = RowFilter.newBuilder();
    any.getInterleaveBuilder()
        .addFilters(
            chain(
                RowFilter.newBuilder().setCellsPerRowLimitFilter(1),
                RowFilter.newBuilder().setStripValueTransformer(true),
                RowFilter.newBuilder().setApplyLabelTransformer("exists")));
    for (String column : columns.chosen()) {
      String[] name = column.split(":", 2);
      ByteString qualifier = ByteString.copyFromUtf8(name[1]);
      any.getInterleaveBuilder()
          .addFiltersBuilder()
          .setColumnRangeFilter(
              ColumnRange.newBuilder()
                  .setFamilyName(name[0])
                  .setStartQualifierClosed(qualifier)
                  .setEndQualifierClosed(qualifier));
    }
    return chain(newest, any);
  }

  Map<String, @Nullable Object> decode(List<Cell> row) {
    Map<String, Cell> byColumn = HashMap.newHashMap(row.size());
    for (Cell cell : row) {
      if (!cell.qualifier().isValidUtf8()) {
        throw new ThawException(
            "A column of the family %s has a name that is not text. Choose others with %s."
                .formatted(cell.family(), settings.label("columns")));
      }
      byColumn.put(cell.column(), cell);
    }
    return columns.row(byColumn, this::value);
  }

  private @Nullable Object value(Cell cell) {
    ByteString bytes = cell.value();
    Encoding encoding = encoding(cell.column());
    ByteBuffer number = bytes.size() == Long.BYTES ? bytes.asReadOnlyByteBuffer() : null;
    Object value =
        switch (encoding) {
          case BYTES -> bytes.toByteArray();
          case STRING -> bytes.isValidUtf8() ? bytes.toStringUtf8() : null;
          case LONG -> number == null ? null : Long.valueOf(number.getLong());
          case DOUBLE -> number == null ? null : Double.valueOf(number.getDouble());
        };
    if (value == null) {
      throw new ThawException(
          "The cell %s does not hold a %s. Say what it holds, as with %s=%s=bytes."
              .formatted(
                  cell.column(),
                  encoding.name().toLowerCase(Locale.ROOT),
                  settings.label("types"),
                  cell.column()));
    }
    return value;
  }

  private Encoding encoding(String column) {
    return encodings.getOrDefault(column, usual);
  }

  private String checkName(String column, String setting) {
    if (column.indexOf(':') < 1) {
      throw new ThawException(
          "A column in %s must be FAMILY:QUALIFIER, not '%s'."
              .formatted(settings.label(setting), column));
    }
    return column;
  }

  private static RowFilter chain(RowFilter.Builder... filters) {
    RowFilter.Builder chain = RowFilter.newBuilder();
    List.of(filters).forEach(chain.getChainBuilder()::addFilters);
    return chain.build();
  }
}
