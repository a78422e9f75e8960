package dev.thaw.itest.pipeline;

import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thaw.itest.servers.LocalServer;
import dev.thaw.itest.tables.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

class RunTest extends ProcessTest {
  private static final String FILE = "sink = file\nsink.path = out.jsonl\n";
  private static final String SQLITE =
      "sink = jdbc\nsink.url = jdbc:sqlite:mirror.db\nsink.table = people\n";

  private String url(String file) {
    return "jdbc:sqlite:" + folder.resolve(file);
  }

  private void execute(String file, String... statements) throws Exception {
    try (var db = DriverManager.getConnection(url(file));
        var sql = db.createStatement()) {
      for (String statement : statements) {
        sql.execute(statement);
      }
    }
  }

  @Test
  void manualsExampleMirrorsItsTableAndASecondRunWritesNothing() throws Exception {
    String manual = Files.readString(Thaw.ROOT.resolve("docs/pipelines.md"));
    String example = manual.split("```properties\n", 2)[1].split("```", 2)[0];
    // As Notepad saves it.
    Files.writeString(folder.resolve("orders.cfg"), "\uFEFF" + example.replace("\n", "\r\n"));
    execute(
        "crm.db",
        "CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT)",
        "INSERT INTO customers VALUES (7, 'Ada')");
    Types.LongType number = Types.LongType.get();
    TestTable orders =
        TestTable.at(folder.resolve("warehouse/db/orders"))
            .schema(new Schema(required(1, "id", number), required(2, "customer_id", number)))
            .create();
    orders
        .insert(List.of(orders.row(1L, 7L), orders.row(2L, 7L), orders.row(3L, 8L)))
        .deleteByKey(2);
    String rows = "SELECT id || ' ' || coalesce(customer ->> 'name', '-') FROM orders ORDER BY id";

    assertThat(thaw("run", "orders.cfg").success()).matches("orders: finished .*; 2 rows written.");
    assertThat(Checks.query(url("mirror.db"), rows)).containsExactly("1 Ada", "3 -");
    assertThat(thaw("run", "orders.cfg").success()).endsWith("; 0 rows written.");
    orders.deleteByPosition(1);
    assertThat(thaw("run", "orders.cfg").success()).endsWith("; 1 row written.");
    assertThat(thaw("verify", "orders.cfg").success()).startsWith("ok");

    execute("mirror.db", "UPDATE orders SET customer_id = 9");
    Thaw.Result verdict = thaw("verify", "orders.cfg");
    assertThat(verdict.code()).isOne();
    assertThat(verdict.output())
        .contains("missing: {\"id\":3,\"customer_id\":8}", "extra: {\"id\":3,\"customer_id\":9}");
  }

  /** Takes a folder of cases: each a {@code table}, and {@code snapshots.tsv} with its sizes. */
  @Test
  void everyCaseIsMirroredFromItsEarliestSnapshot() throws Exception {
    String cases = System.getProperty("thaw.cases");
    assumeTrue(cases != null, "-Dthaw.cases names no folder of tables");
    try (Thaw shell = Thaw.shell(folder);
        Stream<Path> folders = Files.list(Path.of(cases).toAbsolutePath()).sorted()) {
      for (Path each : folders.toList()) {
        String name = each.getFileName().toString();
        Files.writeString(
            folder.resolve(name + ".cfg"),
            "source = iceberg\nsource.table = %s\nsource.start = earliest\nsource.follow = false\nsink = jdbc\n"
                .formatted(each.resolve("table")));
        assertThat(shell.type("thaw:run " + name + ".cfg")).startsWith(name + ": finished");
        assertThat(shell.type("thaw:run " + name + ".cfg")).endsWith("; 0 rows written.");
        assertThat(shell.type("thaw:verify " + name + ".cfg")).as(name).startsWith("ok");
        String rows =
            Files.readAllLines(each.resolve("snapshots.tsv")).getLast().replaceFirst(".*\t", "");
        assertThat(Checks.query(url(name + ".db"), "SELECT count(*) FROM [" + name + "]"))
            .containsExactly(rows);
      }
      shell.finish().success();
    }
  }

  @Test
  void expiredCheckpointIsRefusedUntilAReloadAndAPinFollowsIt() throws Exception {
    Workload workload = new Workload(folder, 100);
    TestTable table = workload.table();
    workload.define("people", false, SQLITE);
    thaw("run", "people.cfg").success();
    for (int i = 0; i < 6; i++) {
      workload.commit(20);
    }
    table.iceberg().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    Thaw.Result refusal = thaw("run", "people.cfg");
    assertThat(refusal.code()).isOne();
    assertThat(refusal.output()).hasLineCount(1).contains("expired", "run --reload");

    workload.define("people", false, SQLITE + "source.pin = true\n");
    thaw("run", "people.cfg", "--reload").success();
    Checks.isTheTable(url("mirror.db"), "people", workload);
    assertThat(thaw("changes", "table", "--from", "thaw-people").success())
        .doesNotContain("\"op\"");
  }

  @Test
  void secondInstanceIsFencedOffAndSigtermStopsCleanly() throws Exception {
    Workload workload = new Workload(folder, 100);
    workload.define("people", true, FILE);
    ProcessBuilder command = Thaw.command(folder, "run", "people.cfg");
    command.environment().merge("JAVA_OPTS", " -Dthaw.log=debug", String::concat);
    try (Thaw first = new Thaw(command)) {
      first.readUntil("has stored snapshot");
      Thaw.Result second = thaw("run", "people.cfg");
      assertThat(second.code()).isOne();
      assertThat(second.output()).hasLineCount(1).contains("fenced off");
      assertThat(first.terminate().success()).contains("people: stopped at snapshot");
    }
    Checks.isTheChangelog(folder.resolve("out.jsonl"), workload);
  }

  @Test
  void lackOfSpaceIsWaitedOut() throws Exception {
    String prlimit = LocalServer.find("prlimit", "THAW_PRLIMIT").toString();
    Workload workload = new Workload(folder, 100_000);
    workload.commit(1000);
    workload.define("file", false, FILE);
    workload.define("sqlite", false, SQLITE);
    for (String name : List.of("file", "sqlite")) {
      // Room for the native libraries that the process unpacks, and not for the rows.
      String limit = "--fsize=" + (5 << 19) + ":";
      try (Thaw run =
          new Thaw(Thaw.program(folder, prlimit, limit, Thaw.SCRIPT, "run", name + ".cfg"))) {
        run.readUntil("is retrying");
        try (Thaw lift =
            new Thaw(Thaw.program(folder, prlimit, "--pid=" + run.pid(), "--fsize=unlimited:"))) {
          lift.finish().success();
        }
        run.finish().success();
      }
    }
    Checks.isTheChangelog(folder.resolve("out.jsonl"), workload);
    Checks.isTheTable(url("mirror.db"), "people", workload);
  }

  @Test
  void mistakeGetsOneLineAndLeavesNothingBehind() throws Exception {
    Files.writeString(folder.resolve("typo.cfg"), "source = iceberg\nsource.tabel = t\n" + FILE);
    Files.writeString(folder.resolve("twice.cfg"), "source = iceberg\nsource = files\n" + FILE);
    String files = "source = files\nsource.path = in.csv\n";
    Files.writeString(folder.resolve("in.csv"), "id\n1\n");
    Files.writeString(folder.resolve("store.cfg"), files + "lookup.a = jbdc\n" + FILE);
    try (Thaw shell = Thaw.shell(folder)) {
      assertThat(shell.type("run typo.cfg")).endsWith("Did you mean source.table?").hasLineCount(1);
      assertThat(shell.type("start twice.cfg")).endsWith("sets source twice.").hasLineCount(1);
      assertThat(shell.type("run store.cfg")).endsWith("Did you mean jdbc?").hasLineCount(1);
      assertThat(shell.type("run absent.cfg")).contains("No such file").hasLineCount(1);
      assertThat(shell.finish().code()).isOne();
    }
    assertThat(folder.resolve("out.jsonl")).doesNotExist();
  }
}
