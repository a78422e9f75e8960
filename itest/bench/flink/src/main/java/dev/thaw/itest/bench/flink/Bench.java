package dev.thaw.itest.bench.flink;

import dev.thaw.itest.bench.changelog.Yardstick;
import dev.thaw.itest.servers.TestPostgres;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;

/** Runs the scenarios that are named: a table's name, {@code appends} or {@code lookup}. */
public final class Bench {
  private static final String ORDERS =
      "id BIGINT, quantity INT, amount DECIMAL(12, 2), score DOUBLE, status STRING, token STRING, created_at TIMESTAMP_LTZ(6), active BOOLEAN";
  private static final String ALL = "SELECT * FROM orders WHERE counted(id)";
  private static final String LOAD = "STANDARD-5000000-10";
  private static final int LOADED = 5_000_000;
  private static final int PEOPLE = 100_000;
  private static final int LOOKUPS = 200_000;

  private final Path data =
      Path.of(System.getProperty("thaw.data", "target/bench-tables")).toAbsolutePath();
  private final Jobs jobs;

  private Bench(Jobs jobs) {
    this.jobs = jobs;
  }

  public static void main(String[] scenarios) throws Exception {
    try (Jobs jobs = new Jobs()) {
      Bench bench = new Bench(jobs);
      for (String scenario : scenarios) {
        switch (scenario) {
          case "appends" -> bench.appends();
          case "lookup" -> bench.lookup();
          default -> bench.changes(scenario);
        }
      }
    }
  }

  private void changes(String name) throws Exception {
    Yardstick table = new Yardstick(name, data);
    double alone = table.timeChangelog();
    String source = thaw(table.folder(), ", 'from' = '" + table.first() + "'");
    double inFlink = jobs.time(table.changes(), ALL, source);
    report(
        "%s: thaw changes %.2f s, thaw-iceberg %.2f s, %.2f times as long",
        name, alone, inFlink, inFlink / alone);
    String nothing = thaw(table.folder(), ", 'start' = 'latest'");
    report("%s: a job with no commit to read %.2f s", name, jobs.time(0, ALL, nothing));
  }

  /** Reads the first load that the tables of the other scenarios share. */
  private void appends() throws Exception {
    double thaw = jobs.time(LOADED, ALL, thaw(data.resolve("loads").resolve(LOAD), ""));
    double iceberg =
        jobs.time(
            LOADED,
            ALL,
            """
            CREATE TABLE orders (%s) WITH ('connector' = 'iceberg', 'catalog-name' = 'bench', 'catalog-type' = 'hadoop',
              'warehouse' = '%s', 'catalog-database' = 'loads', 'catalog-table' = '%s')
            """
                .formatted(ORDERS, data.toUri(), LOAD));
    report(
        "appends: Iceberg's source %.2f s, thaw-iceberg %.2f s, %.2f times as fast",
        iceberg, thaw, iceberg / thaw);
  }

  private void lookup() throws Exception {
    try (TestPostgres postgres = new TestPostgres()) {
      try (var database = DriverManager.getConnection(postgres.url());
          var sql = database.createStatement()) {
        sql.execute("CREATE TABLE people (id bigint PRIMARY KEY, name text, city text)");
        sql.execute(
            "INSERT INTO people SELECT i, md5(i::text), 'Oslo' FROM generate_series(0, "
                + (PEOPLE - 1)
                + ") i");
        sql.execute("VACUUM ANALYZE people");
      }
      String url = "'url' = '" + postgres.url() + "', ";
      double jdbc = join("", url + "'connector' = 'jdbc', 'table-name' = 'people'");
      for (int capacity : List.of(100, 2_000)) {
        double thaw =
            join(
                "/*+ LOOKUP('table' = 'p', 'async' = 'true', 'capacity' = '" + capacity + "') */",
                url + "'connector' = 'thaw-lookup', 'store' = 'jdbc', 'table' = 'people'");
        report(
            "lookup, capacity %d: JDBC %.2f s, thaw-lookup %.2f s, %.2f times as fast",
            capacity, jdbc, thaw, jdbc / thaw);
      }
    }
  }

  /** Scattered keys, of which none repeats until all have come. */
  private double join(String hint, String options) throws Exception {
    return jobs.time(
        LOOKUPS,
        "SELECT %s o.id, p.name, p.city FROM orders o JOIN people FOR SYSTEM_TIME AS OF o.now p ON p.id = o.id WHERE counted(o.id + CHAR_LENGTH(p.name))"
            .formatted(hint),
        "CREATE TEMPORARY VIEW orders AS SELECT MOD(f0 * 7919, CAST(%d AS BIGINT)) AS id, PROCTIME() AS now FROM numbers"
            .formatted(PEOPLE),
        "CREATE TABLE people (id BIGINT, name STRING, city STRING, PRIMARY KEY (id) NOT ENFORCED) WITH ("
            + options
            + ")");
  }

  private static String thaw(Path table, String more) {
    return "CREATE TABLE orders (%s) WITH ('connector' = 'thaw-iceberg', 'table' = '%s', 'follow' = 'false'%s)"
        .formatted(ORDERS, table, more);
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void report(String format, Object... values) {
    System.out.println(format.formatted(values));
  }
}
