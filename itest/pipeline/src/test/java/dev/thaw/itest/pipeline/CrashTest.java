package dev.thaw.itest.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.thaw.itest.kafka.TestBroker;
import dev.thaw.itest.servers.TestPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

/** One server runs a pipeline into each kind of sink, so that each kill hits them all. */
class CrashTest extends ProcessTest {
  private static final int KILLS = Integer.getInteger("thaw.kills", 10);
  private static final String PREFIX = "dev.thaw.pipeline-";

  private static TestBroker broker;
  private static TestPostgres postgres;
  private static String noPostgres;

  private final Map<String, Executable> checks = new LinkedHashMap<>();
  private final Random random = new Random(6);
  private Workload workload;

  @BeforeAll
  static void startServers(@TempDir Path data) throws Exception {
    broker = TestBroker.start(data);
    try {
      postgres = new TestPostgres();
    } catch (TestAbortedException absent) {
      noPostgres = absent.getMessage();
    }
  }

  @AfterAll
  static void stopServers() {
    if (broker != null) {
      broker.close();
    }
    if (postgres != null) {
      postgres.close();
    }
  }

  @TestFactory
  Stream<DynamicTest> killsLoseRepeatAndReorderNothing() throws Exception {
    workload = new Workload(folder, 20_000);
    defineLocalPipelines();
    defineRemotePipelines("killed");
    List<String> names = List.copyOf(checks.keySet());
    Map<String, Integer> livesWithCommits = new TreeMap<>();
    for (int kill = 0; kill < KILLS; kill++) {
      workload.commit(200);
      List<String> log = new ArrayList<>();
      try (Thaw server = serve()) {
        if (random.nextInt(5) == 0) {
          Thread.sleep(random.nextInt(2000));
        } else {
          log.addAll(server.readUntil("has stored"));
          String chosen = names.get(kill % names.size());
          whileCommitting(() -> {
            log.addAll(server.readUntil("Pipeline " + chosen + " has stored|Pipeline .* failed"));
            Thread.sleep(random.nextInt(300));
            log.add(server.kill().output());
          });
        }
      }
      String said = String.join("\n", log);
      assertThat(said).doesNotContain("ERROR");
      names.stream()
          .filter(name -> said.contains("Pipeline " + name + " has stored"))
          .forEach(name -> livesWithCommits.merge(name, 1, Integer::sum));
    }
    System.out.println(KILLS + " kills; lives in which each sink committed: " + livesWithCommits);
    try (Thaw server = serve()) {
      finish(server);
    }
    return verdicts();
  }

  @TestFactory
  Stream<DynamicTest> restartsOfServersLoseRepeatAndReorderNothing() throws Exception {
    workload = new Workload(folder, 1000);
    defineRemotePipelines("restarted");
    try (Thaw server = serve()) {
      whileCommitting(() -> {
        server.readUntil("Pipeline kafka has stored");
        if (postgres != null) {
          server.readUntil("Pipeline postgres has stored");
          postgres.stop();
          server.readUntil("Pipeline postgres is retrying");
          postgres.start();
        }
        broker.restart();
      });
      finish(server);
    }
    return verdicts();
  }

  private void defineLocalPipelines() throws Exception {
    define("file", "sink = file\nsink.path = out.jsonl\n");
    checks.put("file", () -> Checks.isTheChangelog(folder.resolve("out.jsonl"), workload));
    define("sqlite", "sink = jdbc\nsink.url = jdbc:sqlite:mirror.db\nsink.table = people\n");
    String url = "jdbc:sqlite:" + folder.resolve("mirror.db");
    checks.put("sqlite", () -> Checks.isTheTable(url, "people", workload));
    workload.makeOwners();
    define(
        "letters",
        Workload.LOOKUP
            + "lookup.owner.miss = fail\ndead-letters = dead.jsonl\n"
            + "sink = file\nsink.path = owned.jsonl\n");
    checks.put("letters", this::checkLetters);
  }

  private void defineRemotePipelines(String table) throws Exception {
    String topic = broker.newTopic(1);
    define(
        "kafka",
        "sink = kafka\nsink.servers = %s\nsink.topic = %s\n".formatted(broker.servers(), topic));
    checks.put(
        "kafka",
        () ->
            Checks.isTheChangelog(
                Checks.topic(broker, topic).stream().flatMap(Checks::lines).toList(), workload));
    if (postgres != null) {
      define(
          "postgres",
          "sink = jdbc\nsink.url = %s\nsink.table = %s\n".formatted(postgres.url(), table));
      checks.put("postgres", () -> Checks.isTheTable(postgres.url(), table, workload));
    }
  }

  private void define(String name, String rest) throws Exception {
    workload.define(PREFIX + name, true, rest);
  }

  /** Each new row is in one of the two files, once. */
  private void checkLetters() throws Exception {
    List<String> all = workload.commits().values().stream().flatMap(List::stream).toList();
    List<String> dead =
        Files.readAllLines(folder.resolve("dead.jsonl")).stream()
            .map(line -> line.replaceFirst(".*(row-(\\d+)-of-commit-\\d+).*", "+$2 $1"))
            .toList();
    Stream<String> delivered =
        Files.readAllLines(folder.resolve("owned.jsonl")).stream().map(Checks::signed);
    assertThat(dead).isNotEmpty().allMatch(change -> change.matches("\\+\\d*[05]0 .*"));
    assertThat(Stream.concat(dead.stream(), delivered).sorted().toList())
        .isEqualTo(all.stream().sorted().toList());
  }

  private Thaw serve() throws Exception {
    Files.createDirectories(folder.resolve("deploy"));
    ProcessBuilder command =
        Thaw.command(folder, "serve", "--etc", ".", "--deploy", "deploy", "--socket", "s");
    command
        .environment()
        .merge("JAVA_OPTS", " -Dthaw.log=debug -XX:TieredStopAtLevel=1", String::concat);
    return new Thaw(command);
  }

  private interface Action {
    void run() throws Exception;
  }

  private void whileCommitting(Action action) throws Exception {
    try (var _ = new Committer(workload, 200, 100)) {
      action.run();
    }
  }

  /** Lets every pipeline reach a last commit, and stops the server with SIGTERM. */
  private void finish(Thaw server) throws Exception {
    workload.commit(10);
    String last = " has stored snapshot " + workload.commits().lastEntry().getKey();
    for (int i = 0; i < checks.size(); i++) {
      server.readUntil(last);
    }
    assertThat(server.terminate().success()).doesNotContain("ERROR");
  }

  private Stream<DynamicTest> verdicts() {
    checks.putIfAbsent("postgres", () -> Assumptions.abort(noPostgres));
    return checks.entrySet().stream().map(check -> dynamicTest(check.getKey(), check.getValue()));
  }
}
