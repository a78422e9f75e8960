package dev.thaw.sink.jdbc;

import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.pipeline.RejectedException;
import java.sql.SQLException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a batch comes to, once later changes to a row have replaced earlier ones. No row is in two
 * of the lists, so each list can be applied as a set.
 */
final class Changes {
  private final Layout layout;
  private final int[] matchPlaces;
  private final Map<Match, Fate> fates;
  private final List<@Nullable Object[]> inserts = new ArrayList<>();

  /** What happens under one key or, with no key, to the copies of one row. */
  private static final class Fate {
    int removed;
    final Deque<@Nullable Object[]> added = new ArrayDeque<>(1);
  }

  /** The values that a row is found by. Bytes compare by content, and 0.0 is not -0.0. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Match(@Nullable Object[] values) {
    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Match match && Arrays.deepEquals(values, match.values);
    }

    @Override
    public int hashCode() {
      return Arrays.deepHashCode(values);
    }
  }

  private final List<Writer.Step> steps = new ArrayList<>();
  private @Nullable RowSchema placed;
  private int[] places = {};

  Changes(Layout layout, Writer writer, List<Entry> entries) throws RejectedException {
    this.layout = layout;
    this.matchPlaces = layout.matchPlaces();

    boolean onlyInserts = entries.stream().allMatch(entry -> ((Row) entry).op() == Op.INSERT);
    fates = LinkedHashMap.newLinkedHashMap(onlyInserts ? 0 : entries.size());
    Op previous = null;
    for (int i = 0; i < entries.size(); i++) {
      Row row = (Row) entries.get(i);
      place(row.schema());
      try {
        if (onlyInserts) {
          inserts.add(encode(row));
        } else if (row.op().adds()) {
          add(encode(row), row.op() == Op.UPDATE_AFTER && previous != Op.UPDATE_BEFORE);
        } else {
          remove(row);
        }
      } catch (Unstorable e) {
        throw RejectedException.at(i, String.valueOf(e.getMessage()));
      }
      previous = row.op();
    }
    plan(writer);
  }

  void apply() throws SQLException {
    for (Writer.Step step : steps) {
      step.run();
    }
  }

  /** Deletes come first, so that a value of a unique column is free before another row takes it. */
  private void plan(Writer writer) {
    List<@Nullable Object[]> keys = new ArrayList<>();
    List<Writer.Copies> copies = new ArrayList<>();
    List<@Nullable Object[]> replacements = new ArrayList<>();
    fates.forEach((match, fate) -> {
      if (fate.removed > 0 && !layout.keyed()) {
        copies.add(new Writer.Copies(match.values(), fate.removed));
      } else if (fate.removed > 0 && fate.added.isEmpty()) {
        keys.add(match.values());
      } else if (fate.removed > 0) {
        replacements.add(fate.added.removeFirst());
      }
      inserts.addAll(fate.added);
    });
    if (!keys.isEmpty()) {
      steps.add(writer.remove(keys));
    }
    if (!copies.isEmpty()) {
      steps.add(writer.removeCopies(copies));
    }
    if (!replacements.isEmpty()) {
      steps.add(writer.replace(replacements));
    }
    if (!inserts.isEmpty()) {
      steps.add(writer.insert(inserts));
    }
  }

  boolean removesAny() {
    return fates.values().stream().anyMatch(fate -> fate.removed > 0);
  }

  interface Stored {
    boolean hasKey(@Nullable Object[] key) throws SQLException;
  }

  /** After {@link #apply} has failed and was undone: a key that it would have given two rows. */
  Optional<@Nullable Object[]> repeatedKey(Stored table) throws SQLException {
    Set<Match> seen = new HashSet<>();
    for (@Nullable Object[] row : inserts) {
      Match key = match(row);
      Fate fate = fates.get(key);
      if (!seen.add(key) || (fate != null && fate.removed > 0) || table.hasKey(key.values())) {
        return Optional.of(key.values());
      }
    }
    return Optional.empty();
  }

  /** An update whose old row the source does not tell takes the place of the row with its key. */
  private void add(@Nullable Object[] row, boolean overwrites) {
    Fate fate = fates.computeIfAbsent(match(row), _ -> new Fate());
    if (overwrites && layout.keyed()) {
      fate.removed = 1;
      fate.added.clear();
    }
    fate.added.add(row);
  }

  private void remove(Row row) {
    @Nullable Object[] values = new Object[matchPlaces.length];
    try {
      for (int i = 0; i < values.length; i++) {
        values[i] = encode(row, matchPlaces[i]);
      }
    } catch (Unstorable _) {
      return; // It never got into the table.
    }
    Fate fate = fates.computeIfAbsent(new Match(values), _ -> new Fate());
    if (fate.added.pollLast() == null) {
      fate.removed++;
    }
  }

  private @Nullable Object[] encode(Row row) {
    @Nullable Object[] values = new Object[places.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = encode(row, i);
    }
    for (int i = 0; layout.keyed() && i < matchPlaces.length; i++) {
      if (values[matchPlaces[i]] == null) {
        throw new Unstorable(Keys.nullKey(layout.match().get(i).name()));
      }
    }
    return values;
  }

  private @Nullable Object encode(Row row, int column) {
    return places[column] < 0 ? null : layout.columns().get(column).encode(row.get(places[column]));
  }

  private Match match(@Nullable Object[] row) {
    @Nullable Object[] values = new Object[matchPlaces.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = row[matchPlaces[i]];
    }
    return new Match(values);
  }

  /** The rows of an untyped source need not have the fields of their batch. */
  @SuppressWarnings("ReferenceEquality")
  private void place(RowSchema schema) {
    if (schema != placed) {
      placed = schema;
      places = layout.columns().stream().mapToInt(c -> schema.indexOf(c.field().name())).toArray();
    }
  }
}
