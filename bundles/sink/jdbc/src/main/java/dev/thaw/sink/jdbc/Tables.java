package dev.thaw.sink.jdbc;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.RowSchema;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** Makes and alters the user's table, and the one that a first load fills out of sight. */
final class Tables {
  private final Database db;
  private final Ledger ledger;
  private final Rules rules;
  private final Keys keys;

  Tables(Database db, Ledger ledger, Rules rules, Keys keys) {
    this.db = db;
    this.ledger = ledger;
    this.rules = rules;
    this.keys = keys;
  }

  /** The user's table, fit for a schema. If {@code replacing}, none of its rows will stay. */
  Layout target(RowSchema schema, Set<String> added, boolean replacing) throws SQLException {
    if (!db.exists(db.target())) {
      rules.requireEvolves("create " + db);
      return create(db.target(), schema, added, true);
    }
    Layout layout = align(db.target(), schema, added, replacing);
    keys.enforce(layout);
    return layout;
  }

  /**
   * It takes after the user's table, so that a row which breaks a check is rejected in its turn.
   */
  Layout staging(RowSchema schema, Set<String> added) throws SQLException {
    String staging = ledger.staging();
    if (db.exists(staging)) {
      return align(staging, schema, added, false);
    }
    if (!db.exists(db.target())) {
      rules.requireEvolves("create " + db);
      return create(staging, schema, added, !db.keysAfterLoad());
    }
    db.createLike(staging, db.target());
    ledger.saveFields(staging, ledger.fields(db.target()));
    return align(staging, schema, added, true);
  }

  /**
   * Shows a first load. A table that is there stays, with its grants, indexes and views, and so do
   * the rows whose keys are still in the source.
   */
  void publish(Layout staged, RowSchema schema, Set<String> added) throws SQLException {
    String from = db.table(staged.table());
    String to = db.table(db.target());
    if (!db.exists(db.target())) {
      db.execute("ALTER TABLE %s RENAME TO %s".formatted(from, db.quote(db.target())));
      ledger.saveFields(db.target(), ledger.fields(staged.table()));
      keys.enforce(new Layout(db.target(), staged.columns(), staged.match(), staged.keyed()));
      ledger.dropStaging();
      return;
    }
    keys.enforce(staged);
    Layout target = align(db.target(), schema, added, true);
    String copy =
        "INSERT INTO %s (%s) SELECT %s FROM %s WHERE true"
            .formatted(to, db.names(target.columns()), db.names(staged.columns()), from);
    if (target.keyed() && keys.isEnforced(target)) {
      db.execute(
          "DELETE FROM %s AS t WHERE NOT EXISTS (SELECT 1 FROM %s s WHERE %s)"
              .formatted(to, from, db.each(target.match(), "s.%1$s = t.%1$s", " AND ")));
      db.execute(copy + db.onConflictUpdate(target));
    } else {
      clear();
      db.execute(copy);
      keys.enforce(target);
    }
    ledger.dropStaging();
  }

  boolean hasRows() throws SQLException {
    return db.exists(db.target())
        && !db.query("SELECT 1 FROM %s LIMIT 1".formatted(db.table(db.target())), _ -> true)
            .isEmpty();
  }

  void clear() throws SQLException {
    if (db.exists(db.target())) {
      db.execute("DELETE FROM " + db.table(db.target()));
    }
  }

  private Layout create(String table, RowSchema schema, Set<String> added, boolean withKey)
      throws SQLException {
    requireDistinctNames(schema);
    List<Column> columns = schema.fields().stream().map(f -> Evolution.newColumn(db, f)).toList();
    Layout layout = keys.layout(table, columns, schema, added);
    StringJoiner definition = new StringJoiner(", ", " (", ")");
    Map<String, Field> held = new HashMap<>();
    for (Column column : columns) {
      definition.add(db.quote(column.name()) + " " + column.sqlType());
      held.put(column.name(), column.field());
    }
    if (layout.keyed() && withKey) {
      definition.add("PRIMARY KEY (" + db.names(layout.match()) + ")");
    }
    db.execute("CREATE TABLE " + db.table(table) + definition + db.storage(layout));
    ledger.saveFields(table, held);
    return layout;
  }

  private Layout align(String table, RowSchema schema, Set<String> added, boolean replacing)
      throws SQLException {
    requireDistinctNames(schema);
    Map<String, Field> held = ledger.fields(table);
    Evolution evolution = new Evolution(db, rules, table, held, replacing);
    List<Column> columns = evolution.align(schema.fields());
    if (!texts(evolution.held()).equals(texts(held))) {
      ledger.saveFields(table, evolution.held());
    }
    return keys.layout(table, columns, schema, added);
  }

  private static Map<String, String> texts(Map<String, Field> fields) {
    Map<String, String> texts = new HashMap<>();
    fields.forEach((column, field) -> texts.put(column, FieldText.of(field)));
    return texts;
  }

  private void requireDistinctNames(RowSchema schema) {
    List<String> names = schema.names();
    for (int i = 0; i < names.size(); i++) {
      for (String earlier : names.subList(0, i)) {
        if (db.clash(earlier, names.get(i))) {
          throw new ThawException(
              "Cannot write to %s: the columns %s and %s would have one name there."
                  .formatted(db, earlier, names.get(i)));
        }
      }
    }
  }
}
