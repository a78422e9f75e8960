package dev.thaw.sink.jdbc;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.pipeline.Mirror;
import dev.thaw.pipeline.OutageException;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The table and its checkpoint, read in one transaction. */
final class JdbcMirror implements Mirror {
  private final Database db;
  private final Optional<String> checkpoint;
  private final Map<String, String> types;
  private final Map<String, Field> held;
  private final Evolution columns;

  private @Nullable RowSchema placed;
  private List<Source> sources = List.of();

  /** A field's column, and the field as it was last written; null if it is newer than that. */
  private record Source(Column column, @Nullable Promotion promotion) {}

  JdbcMirror(Database db, String pipeline) throws SQLException {
    this.db = db;
    db.begin();
    Ledger ledger = new Ledger(db, pipeline);
    checkpoint = ledger.checkpoint();
    if (db.exists(ledger.staging())) {
      throw new ThawException(
          "Cannot read %s: its first load is not complete. Run the pipeline first.".formatted(db));
    }
    types = db.columns(db.target());
    held = checkpoint.isPresent() ? ledger.fields(db.target()) : Map.of();
    columns = new Evolution(db, new Rules(Optional.empty(), false), db.target(), held, false);
  }

  @Override
  public Optional<String> checkpoint() {
    return checkpoint;
  }

  @Override
  public void read(RowSchema schema, Consumer<Row> rows) throws OutageException {
    if (types.isEmpty()) {
      return;
    }
    List<Source> from = sources(schema);
    String selected =
        from.stream()
            .map(source -> source.promotion() == null ? "NULL" : db.stored(source.column()))
            .collect(joining(", "));
    try {
      db.scan(
          "SELECT %s FROM %s".formatted(selected, db.table(db.target())),
          row -> {
            @Nullable Object[] values = new Object[from.size()];
            for (int i = 0; i < values.length; i++) {
              values[i] = value(from.get(i), row.getObject(i + 1));
            }
            rows.accept(new Row(schema, Op.INSERT, values));
          });
    } catch (SQLException e) {
      throw Failures.outage("Cannot read " + db, e);
    }
  }

  @Override
  public Row asStored(Row row) {
    List<Source> from = sources(row.schema());
    @Nullable Object[] values = new Object[from.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = asStored(from.get(i).column(), row.get(i));
    }
    return new Row(row.schema(), row.op(), values);
  }

  @Override
  public void close() {
    db.close();
  }

  private static @Nullable Object asStored(Column column, @Nullable Object value) {
    try {
      return column.comparable(column.encode(value));
    } catch (Unstorable _) {
      return value; // No row of the table has it.
    }
  }

  private static @Nullable Object value(Source source, @Nullable Object stored) {
    Column column = source.column();
    Promotion promotion = source.promotion();
    if (promotion == null) {
      return asStored(column, column.field().initialDefault());
    }
    if (stored instanceof String text && Column.isJson(column.field()) && promotion.changesText()) {
      return promotion.apply(text);
    }
    return column.comparable(stored);
  }

  @SuppressWarnings("ReferenceEquality")
  private List<Source> sources(RowSchema schema) {
    if (schema != placed) {
      sources = schema.fields().stream().map(this::source).toList();
      placed = schema;
    }
    return sources;
  }

  private Source source(Field field) {
    Optional<String> found = columns.columnOf(field);
    if (found.isEmpty()
        && held.values().stream()
            .anyMatch(old -> old.id() == field.id() && old.name().equals(field.name()))) {
      throw new ThawException("Cannot read %s: its column %s is gone.".formatted(db, field.name()));
    }
    if (found.isEmpty()) {
      return new Source(Evolution.newColumn(db, field), null);
    }
    Field old = requireNonNull(held.get(found.get()));
    String type = requireNonNull(types.get(found.get()));
    Field written = Column.isJson(field) ? field : old;
    return new Source(Evolution.column(db, written, found.get(), type), new Promotion(old, field));
  }
}
