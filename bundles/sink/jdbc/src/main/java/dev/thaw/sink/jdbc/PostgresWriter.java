package dev.thaw.sink.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.thaw.firehose.Field;
import dev.thaw.firehose.Type.Simple;
import java.lang.reflect.Array;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

/**
 * One statement for each kind of change: COPY for new rows, and a join with arrays for the rest.
 */
final class PostgresWriter implements Writer {
  /** The server reads a whole message of a COPY before it parses any of it. */
  private static final int PIECE = 1 << 15;

  /**
   * The planner knows nothing of a table that this transaction has filled, and might scan all of it
   * for every batch.
   */
  private static final String PLANNER =
      "SET LOCAL enable_seqscan = %1$s; SET LOCAL enable_hashjoin = %1$s; SET LOCAL enable_mergejoin = %1$s";

  private final Database db;
  private final Layout layout;
  private final String table;

  PostgresWriter(Database db, Layout layout) {
    this.db = db;
    this.layout = layout;
    this.table = db.table(layout.table());
  }

  @Override
  public Step insert(List<@Nullable Object[]> rows) {
    String sql = "COPY %s (%s) FROM STDIN".formatted(table, db.names(layout.columns()));
    List<byte[]> pieces = pieces(rows);
    return () -> {
      CopyIn copy = db.connection.unwrap(PGConnection.class).getCopyAPI().copyIn(sql);
      try {
        for (byte[] piece : pieces) {
          copy.writeToCopy(piece, 0, piece.length);
        }
        copy.endCopy();
      } finally {
        if (copy.isActive()) {
          copy.cancelCopy(); // Until then, the driver makes every other call wait.
        }
      }
    };
  }

  /** A real update, since a delete would cascade, and would lose what other columns hold. */
  @Override
  public Step replace(List<@Nullable Object[]> rows) {
    List<Column> columns = layout.columns();
    Object[] arrays = arrays(rows, columns);
    String sets = db.each(layout.values(), "%1$s = u.%1$s", ", ");
    String update =
        "UPDATE %s t SET %s FROM %s WHERE %s".formatted(table, sets, unnest(columns), sameKey());
    return () -> {
      if (sets.isEmpty() || byIndex(update, arrays) < rows.size()) {
        db.execute(
            "INSERT INTO %s (%s) OVERRIDING SYSTEM VALUE SELECT * FROM %s ON CONFLICT (%s) DO NOTHING"
                .formatted(table, db.names(columns), unnest(columns), db.names(layout.match())),
            arrays);
      }
    };
  }

  @Override
  public Step remove(List<@Nullable Object[]> keys) {
    String sql =
        "DELETE FROM %s t USING %s WHERE %s".formatted(table, unnest(layout.match()), sameKey());
    Object[] arrays = arrays(keys, layout.match());
    return () -> byIndex(sql, arrays);
  }

  @Override
  public Step removeCopies(List<Copies> copies) {
    List<Column> match = layout.match();
    List<@Nullable Object[]> rows = new ArrayList<>();
    for (Copies wanted : copies) {
      @Nullable Object[] row = Arrays.copyOf(wanted.values(), match.size() + 1);
      row[match.size()] = wanted.count();
      rows.add(row);
    }
    List<Column> counted = new ArrayList<>(match);
    counted.add(Evolution.newColumn(db, Field.of("thaw_copies", Simple.INT)));
    String sql =
        """
        DELETE FROM %1$s d USING %2$s,
          LATERAL (SELECT t.tableoid AS part, t.ctid AS place FROM %1$s t
                   WHERE %3$s = %4$s AND %5$s LIMIT u.thaw_copies) found
        WHERE d.ctid = found.place AND d.tableoid = found.part
        """
            .formatted(
                table,
                unnest(counted),
                hash(match, column -> "t." + db.quote(column.name())),
                hash(match, column -> "u." + db.quote(column.name())),
                match.stream().map(this::identical).collect(joining(" AND ")));
    Object[] arrays = arrays(rows, counted);
    return () -> byIndex(sql, arrays);
  }

  /** A hash takes nulls, and rows of any width, as a plain index does not. */
  static String hash(List<Column> columns, Function<Column, String> name) {
    return columns.stream()
        .map(column -> name.apply(column) + (column.sqlType().equals("json") ? "::text" : ""))
        .collect(joining(", ", "hash_record_extended(ROW(", "), 0)"));
  }

  /** Only their text tells 0.0 from -0.0 and 1.0 from 1.00, and json has no equality. */
  private String identical(Column column) {
    boolean byText =
        Set.of("real", PostgresTypes.DOUBLE, "numeric", "json").contains(column.sqlType());
    return "t.%1$s%2$s IS NOT DISTINCT FROM u.%1$s%2$s"
        .formatted(db.quote(column.name()), byText ? "::text" : "");
  }

  private String sameKey() {
    return db.each(layout.match(), "t.%1$s = u.%1$s", " AND ");
  }

  /** The relation {@code u}, of typed columns, from one array for each. */
  private String unnest(List<Column> columns) {
    return columns.stream()
        .map(c ->
            "unnest(?)::%s AS %s".formatted(PostgresTypes.base(c.sqlType()), db.quote(c.name())))
        .collect(joining(", ", "(SELECT ", " OFFSET 0) u"));
  }

  private int byIndex(String sql, Object[] arrays) throws SQLException {
    return db.execute(
        String.join("; ", PLANNER.formatted("off"), sql, PLANNER.formatted("DEFAULT")), arrays);
  }

  private static Object[] arrays(List<@Nullable Object[]> rows, List<Column> columns) {
    Object[] arrays = new Object[columns.size()];
    for (int c = 0; c < arrays.length; c++) {
      Class<?> carrier = PostgresTypes.carrier(columns.get(c).field(), columns.get(c).sqlType());
      @Nullable Object[] array = (Object[]) Array.newInstance(carrier, rows.size());
      for (int r = 0; r < array.length; r++) {
        array[r] = rows.get(r)[c];
      }
      arrays[c] = array;
    }
    return arrays;
  }

  private static List<byte[]> pieces(List<@Nullable Object[]> rows) {
    List<byte[]> pieces = new ArrayList<>();
    StringBuilder lines = new StringBuilder();
    for (@Nullable Object[] row : rows) {
      if (lines.length() >= PIECE) {
        pieces.add(lines.toString().getBytes(UTF_8));
        lines.setLength(0);
      }
      for (int i = 0; i < row.length; i++) {
        escape(row[i], lines);
        lines.append(i + 1 < row.length ? '\t' : '\n');
      }
    }
    pieces.add(lines.toString().getBytes(UTF_8));
    return pieces;
  }

  private static void escape(@Nullable Object value, StringBuilder line) {
    if (!(value instanceof String text)) {
      line.append(value == null ? "\\N" : value);
      return;
    }
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\\' || c <= '\r') {
        line.append(
            text.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replace("\r", "\\r"));
        return;
      }
    }
    line.append(text);
  }
}
