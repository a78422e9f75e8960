package dev.thaw.runtime.flink;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.servers.LocalServer;
import dev.thaw.itest.tables.TestTable;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * The jar as it is shipped, in processes that have only Flink and Iceberg's own connector beside
 * it.
 */
class PackagedJarTest {
  private static final Path JAR = Path.of(System.getProperty("thaw.flink.jar"));
  private static final Path ICEBERG = JAR.resolveSibling("dependency/iceberg-flink-runtime.jar");

  /** Flink's jars, and what its distribution has besides. */
  private static final String FLINK =
      "(flink|commons|kryo|minlog|reflectasm|objenesis|snakeyaml-engine|slf4j-api|javassist|lz4|snappy|icu4j|RoaringBitmap)-.*";

  @TempDir Path folder;
  private final List<Process> taskManagers = new ArrayList<>();

  @Test
  void showsFlinkNoClassButItsOwn() throws IOException {
    try (JarFile jar = new JarFile(JAR.toFile())) {
      assertThat(jar.stream().map(JarEntry::getName).filter(name -> name.endsWith(".class")))
          .isNotEmpty()
          .allMatch(name -> name.startsWith("dev/thaw/runtime/flink/"));
    }
  }

  @Test
  @Timeout(120)
  void runsOnAJobManagerAndTwoTaskManagers() throws Exception {
    TestTable.create(folder.resolve("orders"))
        .insert(1, 2)
        .insert(3, 4)
        .insert(5)
        .upsert(2)
        .deleteByPosition(3)
        .deleteByRewrite(1);
    String url = "jdbc:sqlite:" + folder.resolve("crm.db");
    try (var database = DriverManager.getConnection(url);
        var sql = database.createStatement()) {
      sql.execute(
          "CREATE TABLE people AS SELECT 2 AS id, 'Oslo' AS city UNION SELECT 3, 'Rome' UNION SELECT 4, 'Oslo' UNION SELECT 5, 'Bern'");
    }
    Configuration cluster = Cluster.loopback();
    cluster.setString("jobmanager.rpc.port", String.valueOf(LocalServer.freePort()));
    try (LocalServer jobManager = LocalServer.start(port -> jobManager(cluster, port))) {
      for (int i = 0; i < 2; i++) {
        List<String> command = java("org.apache.flink.runtime.taskexecutor.TaskManagerRunner");
        taskManagers.add(
            new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(i + ".log").toFile())
                .start());
      }
      cluster.setString("execution.target", "remote");
      cluster.setString("rest.port", String.valueOf(jobManager.port()));
      cluster.setString("parallelism.default", "2");
      TableEnvironment tables = TableEnvironment.create(cluster);
      tables.executeSql(
          """
          CREATE TABLE orders (id BIGINT, name STRING, now AS PROCTIME(), PRIMARY KEY (id) NOT ENFORCED)
          WITH ('connector' = 'thaw-iceberg', 'table' = '%s', 'start' = 'earliest', 'follow' = 'false')
          """
              .formatted(folder.resolve("orders")));
      tables.executeSql(
          "CREATE TABLE people (id BIGINT, city STRING) WITH ('connector' = 'thaw-lookup', 'store' = 'jdbc', 'url' = '%s', 'table' = 'people')"
              .formatted(url));
      List<Row> changes = new ArrayList<>();
      tables
          .executeSql(
              "SELECT city, COUNT(*), MIN(name) FROM orders o JOIN people FOR SYSTEM_TIME AS OF o.now p ON p.id = o.id GROUP BY city")
          .collect()
          .forEachRemaining(changes::add);
      assertThat(Cluster.materialized(changes))
          .map(Row::toString)
          .containsExactlyInAnyOrder("+I[Oslo, 2, name-2.1]", "+I[Bern, 1, name-5]");
    } finally {
      taskManagers.forEach(process -> process.destroyForcibly().onExit().join());
    }
  }

  /** Writes the configuration, with the sizes that Flink's start scripts would work out. */
  private List<String> jobManager(Configuration cluster, int port) {
    Map<String, String> settings = new TreeMap<>(cluster.toMap());
    settings.put("rest.port", String.valueOf(port));
    settings.put("taskmanager.cpu.cores", "1");
    settings.put("taskmanager.numberOfTaskSlots", "1");
    for (String size :
        "task.heap.size task.off-heap.size framework.heap.size framework.off-heap.size managed.size network.min network.max jvm-metaspace.size jvm-overhead.min jvm-overhead.max"
            .split(" ", -1)) {
      settings.put("taskmanager.memory." + size, "64mb");
    }
    try {
      Files.write(
          folder.resolve("config.yaml"),
          settings.entrySet().stream().map(e -> e.getKey() + ": " + e.getValue()).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return java("org.apache.flink.runtime.entrypoint.StandaloneSessionClusterEntrypoint");
  }

  private List<String> java(String main) {
    Stream<String> flink =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .filter(jar -> Path.of(jar).getFileName().toString().matches(FLINK));
    assertThat(ICEBERG).exists();
    return List.of(
        ProcessHandle.current().info().command().orElseThrow(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-Djava.io.tmpdir=" + folder,
        "-cp",
        Stream.concat(Stream.of(ICEBERG.toString(), JAR.toString()), flink)
            .collect(joining(File.pathSeparator)),
        main,
        "--configDir",
        folder.toString());
  }
}
