package dev.thaw.itest.bench.sinks;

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
import dev.thaw.firehose.Type.Simple;
import dev.thaw.pipeline.Sink;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;

/** A table of eight columns: its first load, and commits that change scattered rows. */
final class Orders {
  static final int ROWS = Integer.getInteger("rows", 150_000);
  static final int CHANGES = ROWS / 2;
  static final RowSchema SCHEMA =
      new RowSchema(
          List.of(
              new Field(1, "id", Simple.LONG, true, null),
              new Field(2, "quantity", Simple.INT, false, null),
              new Field(3, "amount", new Type.Decimal(12, 2), false, null),
              new Field(4, "weight", Simple.DOUBLE, false, null),
              new Field(5, "status", Simple.STRING, false, null),
              new Field(6, "token", Simple.STRING, false, null),
              new Field(7, "changed", Simple.TIMESTAMP_TZ, false, null),
              new Field(8, "paid", Simple.BOOLEAN, false, null)),
          List.of("id"));

  private static final int BATCH = 4_096;
  private static final int COMMITS = 5;
  private static final Instant TIME = Instant.parse("2027-01-05T10:15:30Z");
  private static final List<String> STATUSES = List.of("new", "packed", "shipped", "returned");

  private final Random random = new Random(1);
  private final List<Row> table = new ArrayList<>();

  /** Each is a list of transactions, and each of those a list of batches. */
  final List<List<Batch>> load = new ArrayList<>();

  final List<List<Batch>> changes = new ArrayList<>();

  Orders() {
    while (table.size() < ROWS) {
      table.add(row(Op.INSERT, table.size()));
    }
    List<Batch> batches = batches(table, true);
    for (int i = 0; i < COMMITS; i++) {
      load.add(batches.subList(batches.size() * i / COMMITS, batches.size() * (i + 1) / COMMITS));
    }
    List<Integer> victims = new ArrayList<>(IntStream.range(0, ROWS).boxed().toList());
    Collections.shuffle(victims, random);
    for (int i = 0, size = CHANGES / COMMITS; i < COMMITS; i++) {
      changes.add(batches(commit(victims.subList(i * size, (i + 1) * size)), false));
    }
  }

  /** Writes transactions as the engine does. */
  static void deliver(Sink sink, List<List<Batch>> transactions) throws Exception {
    for (List<Batch> transaction : transactions) {
      for (Batch batch : transaction) {
        sink.write(batch, Set.of());
      }
      sink.commit(transaction.getLast().end().text());
    }
  }

  /** 70% updates, 10% deletes and 20% inserts, in the order of their keys as in a changelog. */
  private List<Row> commit(List<Integer> victims) {
    List<Row> rows = new ArrayList<>();
    List<Row> inserts = new ArrayList<>();
    for (int id : victims.stream().sorted().toList()) {
      int kind = random.nextInt(10);
      if (kind < 7) {
        rows.add(table.get(id).withOp(Op.UPDATE_BEFORE));
        rows.add(row(Op.UPDATE_AFTER, id));
      } else if (kind < 8) {
        rows.add(table.get(id).withOp(Op.DELETE));
      } else {
        table.add(row(Op.INSERT, table.size()));
        inserts.add(table.getLast());
      }
    }
    rows.addAll(inserts);
    return rows;
  }

  private Row row(Op op, long id) {
    byte[] token = new byte[12];
    random.nextBytes(token);
    Object[] values = {
      id,
      random.nextInt(100),
      BigDecimal.valueOf(random.nextInt(10_000_000), 2),
      random.nextDouble(),
      STATUSES.get(random.nextInt(STATUSES.size())),
      HexFormat.of().formatHex(token),
      TIME.plusNanos(1_000 * random.nextLong(1L << 40)),
      random.nextBoolean()
    };
    return new Row(SCHEMA, op, values);
  }

  private static List<Batch> batches(List<Row> rows, boolean firstLoad) {
    List<Batch> batches = new ArrayList<>();
    for (int from = 0, to; from < rows.size(); from = to) {
      to = Math.min(rows.size(), from + BATCH);
      to += rows.get(to - 1).op() == Op.UPDATE_BEFORE ? 1 : 0;
      List<Entry> entries = List.copyOf(rows.subList(from, to));
      Commit commit = new Commit("orders", "8744736658442914487", TIME, firstLoad, from);
      Position end = new Position("offset " + to);
      batches.add(
          new Batch(SCHEMA, entries, new Listed(entries, from), end, to == rows.size(), commit, 0));
    }
    return batches;
  }

  private record Listed(List<Entry> entries, int offset) implements Origins {
    @Override
    public String raw(int index) {
      return entries.get(index).toString();
    }

    @Override
    public Place place(int index) {
      return new Place("orders", "offset", (long) offset + index);
    }
  }
}
