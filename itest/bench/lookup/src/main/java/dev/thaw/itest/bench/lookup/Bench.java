package dev.thaw.itest.bench.lookup;

import dev.thaw.itest.lookup.SpannerEmulator;
import dev.thaw.itest.servers.TestPostgres;
import dev.thaw.lookup.jdbc.JdbcStores;
import dev.thaw.lookup.spanner.SpannerStores;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.openjdk.jmh.profile.GCProfiler;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/** Runs the parts that its arguments name, or all three. */
public final class Bench {
  private static final List<String> PARTS = List.of("retries", "postgres", "spanner");

  private Bench() {}

  public static void main(String[] arguments) throws Exception {
    for (String part : arguments.length == 0 ? PARTS : List.of(arguments)) {
      switch (part) {
        case "retries" ->
            new Runner(
                    new OptionsBuilder()
                        .include("RetryBench")
                        .addProfiler(GCProfiler.class)
                        .build())
                .run();
        case "postgres" -> postgres();
        case "spanner" -> spanner();
        default -> throw new IllegalArgumentException(part + " is none of " + PARTS);
      }
    }
  }

  private static void postgres() throws Exception {
    int rows = 200_000;
    try (TestPostgres server = new TestPostgres();
        Connection owner = DriverManager.getConnection(server.url());
        Statement sql = owner.createStatement()) {
      sql.execute("CREATE TABLE people (id bigint PRIMARY KEY, name text, city text)");
      sql.execute(
          "INSERT INTO people SELECT i, 'p' || i, 'Oslo' FROM generate_series(0, "
              + (rows - 1)
              + ") i");
      sql.execute("VACUUM ANALYZE people");
      StoreBench bench =
          new StoreBench(
              "jdbc", new JdbcStores(), Map.of("url", server.url(), "table", "people"), rows);
      bench.batching(() -> plainJdbc(server.url()));
      bench.hedging();
    }
  }

  /** One prepared statement for each key, on a connection of the thread's own. */
  private static StoreBench.PointReader plainJdbc(String url) throws Exception {
    Connection connection = DriverManager.getConnection(url);
    PreparedStatement query =
        connection.prepareStatement("SELECT id, name, city FROM people WHERE id = ?");
    return id -> {
      query.setLong(1, id);
      try (ResultSet row = query.executeQuery()) {
        return row.next() ? row.getString(2) : "";
      }
    };
  }

  private static void spanner() throws Exception {
    int rows = 3_000;
    try (SpannerEmulator server = new SpannerEmulator()) {
      server.create(
          "crm",
          false,
          "CREATE TABLE people (id INT64, name STRING(MAX), city STRING(MAX)) PRIMARY KEY (id)");
      server.insert(
          "crm",
          "people",
          List.of("id", "name", "city"),
          IntStream.range(0, rows).mapToObj(id -> List.of(id, "p" + id, "Oslo")));
      Map<String, String> settings =
          Map.of(
              "emulator", "127.0.0.1:" + server.port(),
              "project", "p",
              "instance", "test",
              "database", "crm",
              "table", "people");
      StoreBench bench = new StoreBench("spanner", new SpannerStores(), settings, rows);
      bench.batching(bench.withoutRetries());
      bench.hedging();
    }
  }
}
