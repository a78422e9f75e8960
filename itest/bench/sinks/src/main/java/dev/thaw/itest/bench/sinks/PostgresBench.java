package dev.thaw.itest.bench.sinks;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Entry;
import dev.thaw.firehose.Op;
import dev.thaw.firehose.Row;
import dev.thaw.itest.servers.TestPostgres;
import dev.thaw.pipeline.Sink;
import dev.thaw.pipeline.SinkContext;
import dev.thaw.sink.jdbc.JdbcSinks;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The peer is an upsert and a delete statement, batched, as JDBC sinks commonly have them. */
final class PostgresBench {
  private static final String CREATE =
      """
      CREATE TABLE orders (id bigint PRIMARY KEY, quantity integer, amount numeric(12,2),
        weight double precision, status text, token text, changed timestamptz, paid boolean)
      WITH (fillfactor = 90)
      """;
  private static final String UPSERT =
      """
      INSERT INTO orders VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        quantity = excluded.quantity, amount = excluded.amount, weight = excluded.weight,
        status = excluded.status, token = excluded.token, changed = excluded.changed, paid = excluded.paid
      """;

  private final Orders orders = new Orders();
  private final Race load = new Race();
  private final Race changes = new Race();
  private final Set<String> outcomes = new HashSet<>();
  private final String url;

  private PostgresBench(String url) {
    this.url = url;
  }

  static void run() throws Exception {
    try (TestPostgres server = new TestPostgres()) {
      PostgresBench bench = new PostgresBench(server.url());
      Race.rounds(() -> {
        bench.thaw();
        bench.peer("batched upserts", "");
        bench.peer("with reWriteBatchedInserts", "&reWriteBatchedInserts=true");
      });
      bench.load.report("PostgreSQL, first load of " + Orders.ROWS + " rows", Orders.ROWS);
      bench.changes.report("PostgreSQL, " + Orders.CHANGES + " changes", Orders.CHANGES);
    }
  }

  private void thaw() throws Exception {
    SinkContext context = new SinkContext("orders", Settings.of(Map.of("url", url)));
    try (Sink sink = new JdbcSinks().open(context)) {
      load.time("Thaw", () -> Orders.deliver(sink, orders.load));
      changes.time("Thaw", () -> Orders.deliver(sink, orders.changes));
    }
    checkAndDrop();
  }

  private void peer(String name, String option) throws Exception {
    try (Connection connection = DriverManager.getConnection(url + option);
        Statement statement = connection.createStatement()) {
      statement.execute(CREATE);
      connection.setAutoCommit(false);
      load.time(name, () -> upsert(connection, orders.load));
      changes.time(name, () -> upsert(connection, orders.changes));
    }
    checkAndDrop();
  }

  private static void upsert(Connection connection, List<List<Batch>> transactions)
      throws SQLException {
    try (PreparedStatement upsert = connection.prepareStatement(UPSERT);
        PreparedStatement delete = connection.prepareStatement("DELETE FROM orders WHERE id = ?")) {
      for (List<Batch> transaction : transactions) {
        for (Batch batch : transaction) {
          for (Entry entry : batch.entries()) {
            add((Row) entry, upsert, delete);
          }
          delete.executeBatch();
          upsert.executeBatch();
        }
        connection.commit();
      }
    }
  }

  private static void add(Row row, PreparedStatement upsert, PreparedStatement delete)
      throws SQLException {
    if (row.op() == Op.DELETE) {
      delete.setObject(1, row.get(0));
      delete.addBatch();
    } else if (row.op().adds()) {
      for (int i = 0; i < row.size(); i++) {
        Object value = row.get(i);
        upsert.setObject(
            i + 1, value instanceof Instant time ? time.atOffset(ZoneOffset.UTC) : value);
      }
      upsert.addBatch();
    }
  }

  /** Every contender has to leave the same table. */
  private void checkAndDrop() throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      try (ResultSet sum =
          statement.executeQuery("SELECT count(*) || ' ' || sum(hash_record(o)) FROM orders o")) {
        sum.next();
        outcomes.add(sum.getString(1));
      }
      if (outcomes.size() > 1) {
        throw new IllegalStateException("The tables differ: " + outcomes);
      }
      statement.execute("DROP TABLE orders; CHECKPOINT");
    }
  }
}
