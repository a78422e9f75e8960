package dev.thaw.pipeline.engine;

import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Origins;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.pipeline.Outcome;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * A batch on its way to the sink, and what was taken out of it.
 *
 * @param batch holds only rows
 * @param added the fields that steps added
 * @param place its last record, in a source that has no commits
 * @param time when its changes were made or, if the source does not say, read
 */
record Parcel(
    Batch batch,
    Set<String> added,
    List<Letter> letters,
    int dropped,
    @Nullable String place,
    Instant time)
    implements Conveyor.Item {

  /** A batch of the source, with its bad records set aside. */
  static Parcel of(Batch batch) {
    List<Entry> entries = batch.entries();
    boolean located = batch.commit() == null && !entries.isEmpty();
    Parcel parcel =
        new Parcel(
            batch,
            Set.of(),
            List.of(),
            0,
            located ? batch.origins().place(entries.size() - 1).toString() : null,
            batch.commit() == null ? Instant.now() : batch.commit().time());
    for (Entry entry : entries) {
      if (entry instanceof BadRecord) {
        return parcel.sift("source", batch.schema(), i -> asItIs(entries.get(i)));
      }
    }
    return parcel;
  }

  static Outcome asItIs(Entry entry) {
    return switch (entry) {
      case Row row -> new Outcome.Keep(row);
      case BadRecord bad -> new Outcome.Reject(bad.message());
    };
  }

  boolean isEmpty() {
    return batch.entries().isEmpty() && letters.isEmpty() && dropped == 0;
  }

  @SuppressWarnings("unchecked") // Bad records were set aside when the parcel was made.
  List<Row> rows() {
    return Collections.unmodifiableList((List<Row>) (List<?>) batch.entries());
  }

  /** What is left after a part has decided on each entry. Half an update becomes a whole change. */
  Parcel sift(String part, RowSchema schema, IntFunction<Outcome> outcomes) {
    List<Entry> entries = batch.entries();
    List<Entry> kept = new ArrayList<>(entries.size());
    int[] indexes = new int[entries.size()];
    List<Letter> allLetters = new ArrayList<>(letters);
    int allDropped = dropped;
    boolean keptLast = false;
    for (int i = 0; i < entries.size(); i++) {
      Outcome outcome = outcomes.apply(i);
      boolean secondHalf = endsUpdate(entries, i);
      switch (outcome) {
        case Outcome.Keep(Row row) -> {
          indexes[kept.size()] = i;
          kept.add(secondHalf && !keptLast ? row.withOp(Op.INSERT) : row);
        }
        case Outcome.Drop _ -> allDropped++;
        case Outcome.Reject(String reason) -> allLetters.add(letter(part, i, reason));
      }
      boolean keptThis = outcome instanceof Outcome.Keep;
      if (secondHalf && keptLast && !keptThis) {
        kept.add(((Row) kept.removeLast()).withOp(Op.DELETE));
      }
      keptLast = keptThis;
    }
    Origins origins =
        kept.size() == entries.size() ? batch.origins() : new Chosen(batch.origins(), indexes);
    Batch rest =
        new Batch(
            schema, kept, origins, batch.end(), batch.endsCommit(), batch.commit(), batch.bytes());
    return new Parcel(rest, addedIn(schema), allLetters, allDropped, place, time);
  }

  /** Some of the rows, with none of the letters. */
  Parcel slice(int from, int to) {
    Batch rest = batch.skip(from);
    Batch some =
        new Batch(
            rest.schema(),
            rest.entries().subList(0, to - from),
            rest.origins(),
            rest.end(),
            rest.endsCommit() && to == batch.entries().size(),
            rest.commit(),
            rest.bytes() * (to - from) / Math.max(1, batch.entries().size()));
    return new Parcel(some, added, List.of(), 0, place, time);
  }

  /** Whether the entry at an index is the second half of an update. */
  static boolean endsUpdate(List<Entry> entries, int index) {
    return index > 0
        && index < entries.size()
        && entries.get(index) instanceof Row after
        && after.op() == Op.UPDATE_AFTER
        && entries.get(index - 1) instanceof Row before
        && before.op() == Op.UPDATE_BEFORE;
  }

  private Letter letter(String part, int index, String reason) {
    return batch.entries().get(index) instanceof BadRecord bad
        ? new Letter(part, bad.place(), bad.raw(), reason)
        : new Letter(part, batch.origins().place(index), batch.origins().raw(index), reason);
  }

  private Set<String> addedIn(RowSchema schema) {
    Set<String> names = new HashSet<>(schema.names());
    batch.schema().names().stream().filter(name -> !added.contains(name)).forEach(names::remove);
    return Set.copyOf(names);
  }

  /** The origins of the entries that were kept. */
  private static final class Chosen implements Origins {
    private final Origins all;
    private final int[] indexes;

    Chosen(Origins all, int[] indexes) {
      this.all = all;
      this.indexes = indexes;
    }

    @Override
    public String raw(int index) {
      return all.raw(indexes[index]);
    }

    @Override
    public Place place(int index) {
      return all.place(indexes[index]);
    }
  }
}
