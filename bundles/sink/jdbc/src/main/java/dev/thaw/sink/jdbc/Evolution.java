package dev.thaw.sink.jdbc;

import static java.util.Objects.requireNonNull;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gives each field a column in one table, which it alters to that end. It drops no column. */
final class Evolution {
  private static final String RESPELLINGS = "thaw_respellings";

  /** The id of a field whose column outlived a reload without it. No other field takes it over. */
  private static final int RETIRED = -2;

  private final Database db;
  private final Rules rules;
  private final String table;
  private final boolean replacing;
  private final Map<String, String> types;
  private final Map<String, Field> held;

  /**
   * Reads the table's columns.
   *
   * @param held the field that each column was last written with
   * @param replacing whether all rows are about to go, and the fields may be another table's
   */
  Evolution(Database db, Rules rules, String table, Map<String, Field> held, boolean replacing)
      throws SQLException {
    this.db = db;
    this.rules = rules;
    this.table = table;
    this.replacing = replacing;
    this.types = db.columns(table);
    this.held = new HashMap<>(held);
    this.held.keySet().retainAll(types.keySet());
  }

  /** The column that a field has in a new table. */
  static Column newColumn(Database db, Field field) {
    return column(db, field, field.name(), db.typeOf(field));
  }

  static Column column(Database db, Field field, String name, String sqlType) {
    Codec codec =
        db.codec(field, sqlType)
            .orElseThrow(() ->
                new ThawException(
                    "Cannot write %s values to the %s column %s of %s: they would change. Make it %s."
                        .formatted(
                            FieldText.label(field.type()), sqlType, name, db, db.typeOf(field))));
    return new Column(field, name, sqlType, codec);
  }

  /** The field that each column holds, after {@link #align}. */
  Map<String, Field> held() {
    return held;
  }

  /** The column that a field was last written to, under whatever name. */
  Optional<String> columnOf(Field field) {
    return held.entrySet().stream()
        .filter(e -> e.getValue().id() == field.id())
        .filter(e -> field.id() != Field.NO_ID || e.getValue().name().equals(field.name()))
        .map(Map.Entry::getKey)
        .findFirst();
  }

  List<Column> align(List<Field> fields) throws SQLException {
    if (replacing) {
      reassign(fields);
    }
    for (Field field : fields) {
      Optional<String> name = columnOf(field);
      if (name.isPresent()) {
        follow(name.get(), field);
      }
    }
    List<Column> columns = new ArrayList<>();
    for (Field field : fields) {
      if (columnOf(field).isEmpty()) {
        adoptOrAdd(field, fields);
      }
    }
    for (Field field : fields) {
      String name = columnOf(field).orElseThrow();
      columns.add(column(db, field, name, requireNonNull(types.get(name))));
    }
    return columns;
  }

  /** After a reload, an id may be another table's. A name that is still there counts for more. */
  private void reassign(List<Field> fields) throws SQLException {
    Map<String, Field> before = new TreeMap<>(held);
    held.replaceAll((_, old) -> new Field(RETIRED, old.name(), old.type(), false, null));
    for (Map.Entry<String, Field> column : before.entrySet()) {
      Field old = column.getValue();
      Field heir = heir(column.getKey(), old, fields).orElse(null);
      if (heir != null && (!rules.evolves() || !isOurs(column.getKey(), old) || fits(old, heir))) {
        held.put(column.getKey(), new Field(heir.id(), old.name(), old.type(), false, null));
      }
    }
  }

  private Optional<Field> heir(String column, Field old, List<Field> fields) {
    return fields.stream()
        .filter(field -> field.name().equalsIgnoreCase(column) && field.name().equals(old.name()))
        .findFirst()
        .or(() -> renamed(old, fields))
        .filter(field -> columnOf(field).isEmpty());
  }

  private Optional<Field> renamed(Field old, List<Field> fields) {
    return fields.stream()
        .filter(field -> field.id() != Field.NO_ID && field.id() == old.id())
        .filter(field -> !types.containsKey(field.name()))
        .findFirst();
  }

  private boolean fits(Field old, Field field) {
    return db.typeOf(old).equals(db.typeOf(field)) || new Promotion(old, field).widens();
  }

  /** Whether a column has the type that Thaw gives it, and not one of its user's choice. */
  private boolean isOurs(String column, Field field) {
    return db.typeOf(field).equals(types.get(column));
  }

  private void follow(String column, Field field) throws SQLException {
    Field old = requireNonNull(held.put(column, field));
    Promotion promotion = new Promotion(old, field);
    String type = db.typeOf(field);
    if (rules.evolves() && isOurs(column, old) && !isOurs(column, field) && promotion.widens()) {
      db.changeType(table, column, db.typeOf(old), type);
      types.put(column, type);
    }
    if (promotion.changesText() && !replacing) {
      respell(column(db, field, column, requireNonNull(types.get(column))), promotion);
    }
    if (rules.evolves() && !old.name().equals(field.name()) && !column.equals(field.name())) {
      vacate(field.name(), column);
      rename(column, field.name());
    }
  }

  /** Takes a column that has the field's name and has held no other field, or else adds one. */
  private void adoptOrAdd(Field field, List<Field> fields) throws SQLException {
    Optional<String> free =
        types.keySet().stream()
            .filter(name -> !held.containsKey(name) && name.equalsIgnoreCase(field.name()))
            .filter(name -> name.equals(field.name()) || !hasField(fields, name))
            .min(Comparator.comparing(name -> !name.equals(field.name())));
    if (free.isPresent()) {
      held.put(free.get(), field);
      return;
    }
    rules.requireEvolves("add the column " + field.name() + " to " + db);
    vacate(field.name(), null);
    Column column = newColumn(db, field);
    try {
      db.addColumn(table, column, column.encode(field.initialDefault()));
    } catch (Unstorable e) {
      throw new ThawException("Cannot add a column with its default. " + e.getMessage());
    }
    types.put(column.name(), column.sqlType());
    held.put(column.name(), field);
  }

  private static boolean hasField(List<Field> fields, String name) {
    return fields.stream().anyMatch(field -> field.name().equals(name));
  }

  /** Frees a name that a dropped field had, or one that is itself about to be renamed. */
  private void vacate(String name, @Nullable String except) throws SQLException {
    for (String column : List.copyOf(types.keySet())) {
      if (!column.equals(except) && db.clash(column, name)) {
        setAside(column);
      }
    }
  }

  private void setAside(String column) throws SQLException {
    String name = column + "_old";
    for (int n = 2; types.keySet().stream().anyMatch(name::equalsIgnoreCase); n++) {
      name = column + "_old" + n;
    }
    rename(column, name);
  }

  private void rename(String from, String to) throws SQLException {
    db.execute(
        "ALTER TABLE %s RENAME COLUMN %s TO %s"
            .formatted(db.table(table), db.quote(from), db.quote(to)));
    types.put(to, requireNonNull(types.remove(from)));
    Field field = held.remove(from);
    if (field != null) {
      held.put(to, field);
    }
  }

  /** Rewrites the text of old values, so that they are what the source now says they are. */
  private void respell(Column column, Promotion promotion) throws SQLException {
    if (!column.sqlType().toLowerCase(Locale.ROOT).matches("json|.*(text|char).*")) {
      return;
    }
    String name = db.quote(column.name());
    db.execute("CREATE TEMPORARY TABLE %s (was text, becomes text)".formatted(RESPELLINGS));
    String add = "INSERT INTO %s VALUES (?, ?)".formatted(RESPELLINGS);
    try (PreparedStatement insert = db.connection.prepareStatement(add)) {
      db.scan(
          "SELECT DISTINCT CAST(%1$s AS text) FROM %2$s WHERE %1$s NOTNULL"
              .formatted(name, db.table(table)),
          row -> {
            insert.setString(1, row.getString(1));
            insert.setString(2, promotion.apply(row.getString(1)));
            insert.addBatch();
            if (row.getRow() % 1_000 == 0) {
              insert.executeBatch();
            }
          });
      insert.executeBatch();
    }
    db.execute(
        "UPDATE %s AS t SET %s = CAST(r.becomes AS %s) FROM %s r WHERE CAST(t.%2$s AS text) = r.was"
            .formatted(
                db.table(table),
                name,
                column.sqlType().equals("json") ? "json" : "text",
                RESPELLINGS));
    db.execute("DROP TABLE " + RESPELLINGS);
  }
}
