package dev.thaw.pipeline.testing;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Field;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Origins;
import dev.thaw.firehose.Place;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Row;
import dev.thaw.firehose.RowSchema;
import dev.thaw.firehose.Type;
import java.time.Instant;
import java.util.List;

/** Changes to a small table with the key {@code id} and one more column, {@code name}. */
public final class People {
  public static final RowSchema SCHEMA =
      new RowSchema(
          List.of(
              new Field(1, "id", Type.Simple.LONG, true, null),
              new Field(2, "name", Type.Simple.STRING, false, null)),
          List.of("id"));

  private static final Instant TIME = Instant.parse("2027-01-05T10:15:30Z");

  private People() {}

  public static Row row(Op op, long id, String name) {
    return new Row(SCHEMA, op, new Object[] {id, name});
  }

  public static Row insert(long id, String name) {
    return row(Op.INSERT, id, name);
  }

  public static Row delete(long id, String name) {
    return row(Op.DELETE, id, name);
  }

  /** A whole commit. */
  public static Batch commit(Entry... entries) {
    return batch(new Commit("people", "2", TIME, false, 0), true, entries);
  }

  /** A part of a first load, which is the last if {@code ends}. */
  public static Batch load(long offset, boolean ends, Entry... entries) {
    return batch(new Commit("people", "1", TIME, true, offset), ends, entries);
  }

  public static Batch batch(Commit commit, boolean ends, Entry... entries) {
    Origins origins =
        new Origins() {
          @Override
          public String raw(int index) {
            return entries[index].toString();
          }

          @Override
          public Place place(int index) {
            return new Place("snapshot " + commit.id(), "offset", commit.offset() + index);
          }
        };
    RowSchema schema = entries.length > 0 && entries[0] instanceof Row row ? row.schema() : SCHEMA;
    Position end = new Position(commit.id() + ":" + (commit.offset() + entries.length));
    return new Batch(schema, List.of(entries), origins, end, ends, commit, 64L * entries.length);
  }
}
