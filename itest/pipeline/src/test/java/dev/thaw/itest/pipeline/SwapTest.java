package dev.thaw.itest.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Two pipelines in a real Felix, whose table takes commits all the while. */
class SwapTest extends ProcessTest {
  private static final int SWAPS = Integer.getInteger("thaw.swaps", 200);
  private static final List<String> CHANGES =
      List.of(
          "swap --wait 0 changelog.iceberg",
          "swap --wait 0 deletes.columnar",
          "swap --wait 0 deletes.generic",
          "swap --wait 0 lookup.jdbc",
          "swap --wait 0 lookup.retry",
          "swap --wait 0 pipeline.lookup",
          "swap --wait 0 sink.file",
          "swap --wait 0 sink.jdbc",
          "felix:update dev.thaw.sink.file",
          "thaw:start file.cfg");

  private Workload workload;
  private Thaw shell;

  @BeforeEach
  void start() throws Exception {
    workload = new Workload(folder, 1000);
    workload.makeOwners();
    workload.define("file", true, Workload.LOOKUP + "sink = file\nsink.path = out.jsonl\n");
    workload.define("sqlite", true, "sink = jdbc\nsink.table = people\n");
    shell = Thaw.shell(folder);
    assertThat(shell.type("thaw:start file.cfg")).startsWith("file: running");
    assertThat(shell.type("thaw:start sqlite.cfg")).startsWith("sqlite: running");
  }

  @AfterEach
  void stop() {
    shell.close();
  }

  @Test
  void swapsUnderLoadLoseNothingAndLeaveNoClassLoaders() throws Exception {
    workload.commit(20);
    catchUp();
    long loaders = 0;
    for (int done = 0; done < SWAPS; done += CHANGES.size()) {
      try (var _ = new Committer(workload, 20, 30)) {
        for (String change : CHANGES) {
          assertThat(shell.type(change))
              .as(change)
              .matches("Swapped .*|file: (running|waiting).*|");
        }
      }
      catchUp();
      loaders = done == 0 ? classLoaders() : loaders;
    }
    assertThat(shell.type("status --format jsonl"))
        .hasLineCount(2)
        .doesNotContain("\"last_error\":\"");
    long left = classLoaders();
    System.out.printf(
        "%d swaps; class loaders: %d after ten, %d after all%n", SWAPS, loaders, left);
    assertThat(left).isPositive().isLessThanOrEqualTo(loaders + 2);
    assertExact();
  }

  @Test
  void brokenBundlesAndSettingsAreRolledBack() throws Exception {
    try (var _ = new Committer(workload, 20, 50)) {
      assertThat(swapBroken("sink.file", "META-INF/MANIFEST.MF"))
          .contains("Rolled back", "needs the package no.such");
      assertThat(swapBroken("sink.file", "FileSinks.class"))
          .contains("Rolled back", "did not activate");
      for (String lacking : List.of("sink.file/Ledger.class", "pipeline.lookup/LookupStep.class")) {
        String[] parts = lacking.split("/", 2);
        assertThat(swapBroken(parts[0], parts[1])).contains("Rolled back", "failed its first unit");
      }
      workload.define("sqlite", true, "sink = jdbc\nsink.table = people\nsource.where = id > 5\n");
      assertThat(shell.type("thaw:start sqlite.cfg"))
          .contains("keeps its previous settings", "source.where");
      assertThat(shell.type("swap sink.file")).endsWith("it has finished its first unit of work.");
    }
    assertExact();
  }

  @Test
  void swapOfAnApiOrOfTheEngineRestartsPipelinesAtTheirCheckpoints() throws Exception {
    try (var _ = new Committer(workload, 20, 50)) {
      for (String bundle :
          List.of("pipeline.engine", "pipeline.api", "lookup.api", "changelog.api")) {
        assertThat(shell.type("swap --wait 0 " + bundle)).as(bundle).startsWith("Swapped");
      }
    }
    assertExact();
  }

  /** Swaps in a copy of a bundle that lacks a class, or whose manifest asks for too much. */
  private String swapBroken(String bundle, String entry) throws Exception {
    Path jar = Files.createTempDirectory(folder, "broken").resolve("broken.jar");
    Files.copy(Thaw.HOME.resolve("bundles/dev.thaw." + bundle + ".jar"), jar);
    try (FileSystem zip = FileSystems.newFileSystem(jar)) {
      if (entry.endsWith(".class")) {
        Files.delete(zip.getPath("dev/thaw", bundle.replace('.', '/'), entry));
      } else {
        String manifest = Files.readString(zip.getPath(entry));
        Files.writeString(
            zip.getPath(entry),
            manifest.replace("Import-Package: ", "Import-Package: no.such,\r\n "));
      }
    }
    return shell.type("swap --wait 30s " + jar);
  }

  private long classLoaders() throws Exception {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    Files.writeString(folder.resolve("jcmd.txt"), "GC.run\nGC.run\nVM.classloader_stats\n");
    try (Thaw stats = new Thaw(Thaw.program(folder, jcmd, "" + shell.pid(), "-f", "jcmd.txt"))) {
      return stats
          .finish()
          .success()
          .lines()
          .filter(line -> line.contains("BundleClassLoader"))
          .count();
    }
  }

  private void catchUp() throws Exception {
    String last = "\"position\":\"snapshot " + workload.commits().lastEntry().getKey();
    String status = "";
    for (int i = 0; i < 3000 && status.split(last, -1).length < 3; i++) {
      Thread.sleep(20);
      status = shell.type("status --format jsonl");
      assertThat(status).doesNotContain("\"state\":\"failed\"");
    }
    assertThat(status.lines()).allMatch(line -> line.contains(last));
  }

  private void assertExact() throws Exception {
    catchUp();
    assertThat(shell.type("thaw:stop file; thaw:await file")).startsWith("file: stopped");
    shell.finish();
    Checks.isTheChangelog(folder.resolve("out.jsonl"), workload);
    Checks.isTheTable("jdbc:sqlite:" + folder.resolve("sqlite.db"), "people", workload);
    assertThat(Files.readAllLines(folder.resolve("out.jsonl")))
        .filteredOn(line -> Checks.signed(line).matches("\\+\\d*[1-9] .*"))
        .isNotEmpty()
        .allMatch(line -> line.contains("\"team\":\"team-"));
  }
}
