package dev.thaw.sink.jdbc;

import static java.util.stream.Collectors.joining;

import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type.Simple;
import dev.thaw.format.Json;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Chooses the key of the user's table, and has the database enforce it. */
final class Keys {
  private final Database db;
  private final Rules rules;

  Keys(Database db, Rules rules) {
    this.db = db;
    this.rules = rules;
  }

  /** The user's word counts first, then the table's primary key, then the source's key. */
  Layout layout(String table, List<Column> columns, RowSchema schema, Set<String> added)
      throws SQLException {
    List<Column> source = columns.stream().filter(c -> !added.contains(c.field().name())).toList();
    Set<String> primary = unique(db.target()).getOrDefault(Database.PRIMARY, Set.of());
    List<Column> own = source.stream().filter(c -> primary.contains(c.name())).toList();
    if (own.size() < primary.size()) {
      own = List.of(); // Such as a serial number, which the source knows nothing of.
    }
    List<Column> key =
        rules.key().isEmpty() && !own.isEmpty()
            ? own
            : rules.key().orElse(schema.key()).stream()
                .distinct()
                .map(n -> find(source, n))
                .toList();
    if (key.isEmpty() && !own.isEmpty()) {
      throw new ThawException(
          "Cannot keep duplicates in %s: it has a primary key. Drop the table, and Thaw makes it anew."
              .formatted(db));
    }
    return new Layout(table, columns, key.isEmpty() ? source : key, !key.isEmpty());
  }

  /**
   * A field of the key that an untyped schema lacks, as it does when no record of a batch has it.
   *
   * @param held the field that each column of the user's table was last written with
   */
  Optional<String> missing(RowSchema schema, Set<String> added, Map<String, Field> held)
      throws SQLException {
    if (!schema.fields().stream().allMatch(f -> added.contains(f.name()) || Column.isUntyped(f))) {
      return Optional.empty();
    }
    if (rules.key().isPresent()) {
      return rules.key().get().stream().filter(name -> schema.indexOf(name) < 0).findFirst();
    }
    for (String column : unique(db.target()).getOrDefault(Database.PRIMARY, Set.of())) {
      if (schema.names().stream().noneMatch(column::equalsIgnoreCase)
          && (held.containsKey(column) || !db.generates(db.target(), column))) {
        return Optional.of(column);
      }
    }
    return Optional.empty();
  }

  boolean isEnforced(Layout layout) throws SQLException {
    Set<String> key = Set.copyOf(layout.match().stream().map(Column::name).toList());
    return !layout.keyed() || unique(layout.table()).containsValue(key);
  }

  void enforce(Layout layout) throws SQLException {
    if (isEnforced(layout)) {
      return;
    }
    if (layout.table().equals(db.target())) {
      rules.requireEvolves("add a unique key on " + label(layout) + " to " + db);
    }
    Savepoint before = db.connection.setSavepoint();
    try {
      db.addKey(layout.table(), layout.match());
      db.connection.releaseSavepoint(before);
    } catch (SQLException e) {
      if (Failures.isRejection(e)) {
        db.connection.rollback(before);
        refuseRepeats(layout);
      }
      throw e;
    }
  }

  /** Whether a table has a row with these encoded values as its key. */
  boolean has(Layout layout, @Nullable Object[] key) throws SQLException {
    String where = db.each(layout.match(), "%s = ?", " AND ");
    String sql = "SELECT 1 FROM %s WHERE %s".formatted(db.table(layout.table()), where);
    return !db.query(sql, _ -> true, key).isEmpty();
  }

  static String nullKey(String column) {
    return "The key column " + column + " is null.";
  }

  ThawException repeated(Layout layout, @Nullable Object[] key) {
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < key.length; i++) {
      Object value = key[i];
      Column column = layout.match().get(i);
      boolean isText = column.field().type() == Simple.STRING || Column.isUntyped(column.field());
      values.add(
          column.name() + " = " + (value == null || isText ? Json.of(value) : Json.plain(value)));
    }
    return new ThawException(
        ("Cannot write to %s: a second row has the key %s. Name columns that are unique in both"
                + " source.key and sink.key, or keep duplicates with sink.key = none; then drop the"
                + " table if it is there, and run with --reload.")
            .formatted(db, values));
  }

  private void refuseRepeats(Layout layout) throws SQLException {
    db.scan(
        "SELECT %s FROM %s GROUP BY %s HAVING count(*) > 1 LIMIT 1"
            .formatted(
                layout.match().stream().map(db::stored).collect(joining(", ")),
                db.table(layout.table()),
                db.names(layout.match())),
        row -> {
          @Nullable Object[] key = new Object[layout.match().size()];
          for (int i = 0; i < key.length; i++) {
            key[i] = row.getObject(i + 1);
          }
          throw repeated(layout, key);
        });
  }

  private Map<String, Set<String>> unique(String table) throws SQLException {
    Map<String, Set<String>> keys = new HashMap<>();
    for (Map.Entry<String, String> part : db.uniqueKeys(table)) {
      keys.computeIfAbsent(part.getKey(), _ -> new HashSet<>()).add(part.getValue());
    }
    return keys;
  }

  private static Column find(List<Column> source, String name) {
    List<String> names = source.stream().map(column -> column.field().name()).toList();
    if (!names.contains(name)) {
      throw new ThawException(
          "The setting sink.key names %s, which is no column of the source. %s"
              .formatted(name, Names.suggest(name, names)));
    }
    return source.get(names.indexOf(name));
  }

  private static String label(Layout layout) {
    return layout.match().stream().map(Column::name).collect(joining(", "));
  }
}
