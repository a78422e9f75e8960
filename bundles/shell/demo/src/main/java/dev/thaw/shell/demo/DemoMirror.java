package dev.thaw.shell.demo;

import dev.thaw.base.Settings;
import dev.thaw.base.ThawException;
import dev.thaw.changelog.Tables;
import dev.thaw.format.TextTable;
import dev.thaw.pipeline.Definition;
import dev.thaw.pipeline.Pipeline;
import dev.thaw.pipeline.PipelineStatus;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Console;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;

/** The demo's second half: the same commits again, while a pipeline follows them into SQLite. */
final class DemoMirror {
  private static final String NAME = "thaw-demo";
  private static final String SETTINGS =
      """
      source = iceberg
      source.table = live
      source.follow = true
      source.poll = 10ms
      lookup.home = jdbc
      lookup.home.url = jdbc:sqlite:crm.db
      lookup.home.table = customers
      lookup.home.on = name=customer
      lookup.home.columns = city
      sink = jdbc
      sink.url = jdbc:sqlite:mirror.db
      sink.table = orders
      """;

  private final Pipelines pipelines;
  private final Commands commands;
  private final Path folder;
  private final Console console;
  private @Nullable Pipeline pipeline;
  private int commits;

  /** Works in a folder, and tells all on {@code err}, so that standard output has only changes. */
  DemoMirror(Pipelines pipelines, Commands commands, Path folder, Console outer) {
    PrintStream err = outer.err();
    this.pipelines = pipelines;
    this.commands = commands;
    this.folder = folder;
    this.console = new Console(outer.in(), err, err, false, false, folder);
  }

  void show(Tables tables) throws IOException, SQLException, InterruptedException {
    makeCustomers();
    Files.writeString(folder.resolve(NAME + ".cfg"), SETTINGS);
    console.err().println("\nThe same commits again, mirrored to SQLite by " + NAME + ".cfg:");
    console.err().println(SETTINGS.indent(2));
    try {
      DemoTable.write(tables, folder.resolve("live"), this::follow);
    } finally {
      if (pipeline != null) {
        pipeline.stop();
      }
    }
    printMirror();
    commands.run(console, "verify", List.of(NAME + ".cfg"));
  }

  /** Waits until the commit that was just made is in the mirror. */
  private void follow(long snapshot, String commit) throws InterruptedException {
    if (pipeline == null) {
      Map<String, String> values = new TreeMap<>();
      SETTINGS.lines().map(line -> line.split(" = ", 2)).forEach(kv -> values.put(kv[0], kv[1]));
      Definition definition = new Definition(NAME, Settings.of(values, folder));
      pipelines.check(definition);
      pipeline = pipelines.apply(definition);
    }
    commits++;
    PipelineStatus status = pipeline.status();
    for (;
        !status.position().orElse("").equals("snapshot " + snapshot);
        status = pipeline.status()) {
      if (status.state().isOver()) {
        throw new ThawException("The demo's pipeline ended early: " + status.reason());
      }
      Thread.sleep(2);
    }
    console
        .err()
        .printf("  %s%n     %d changes mirrored so far.%n", commit, status.counts().written());
    // In a container that others use, a demo has no business changing bundles.
    if (commits == 2
        && pipelines.all().size() == 1
        && commands.context().getProperty("thaw.home") != null) {
      commands.run(console, "swap", List.of("--wait", "0", "dev.thaw.sink.jdbc"));
      console.err().println();
    }
  }

  private void makeCustomers() throws SQLException {
    try (Connection crm = connect("crm.db");
        Statement sql = crm.createStatement()) {
      sql.execute("CREATE TABLE customers (name TEXT PRIMARY KEY, city TEXT)");
      sql.execute(
          "INSERT INTO customers VALUES ('Ada', 'London'), ('Grace', 'New York'),"
              + " ('Edsger', 'Rotterdam'), ('Barbara', 'Boston')");
    }
  }

  private void printMirror() throws IOException, SQLException {
    List<String> columns = List.of("id", "customer", "status", "amount", "home");
    String query = "SELECT " + String.join(", ", columns) + " FROM orders ORDER BY id";
    console.err().println("\nsqlite> " + query);
    TextTable table = new TextTable(console.err());
    table.header(columns);
    try (Connection mirror = connect("mirror.db");
        Statement sql = mirror.createStatement();
        ResultSet rows = sql.executeQuery(query)) {
      while (rows.next()) {
        List<@Nullable Object> row = new ArrayList<>();
        for (String column : columns) {
          row.add(rows.getObject(column));
        }
        table.row(row);
      }
    }
    table.flush();
  }

  private Connection connect(String file) throws SQLException {
    return JDBC.createConnection(JDBC.PREFIX + folder.resolve(file).toUri(), new Properties());
  }
}
