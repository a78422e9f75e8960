package dev.thaw.itest.karaf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.tables.TestTable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AssemblyIT {
  @Test
  void startsAsItIsAndRunsAPipelineFromEtc(@TempDir Path karaf) throws Exception {
    String archive = "thaw-karaf-" + System.getProperty("thaw.version") + ".tar.gz";
    String path = Checkout.file("runtime/karaf/target/" + archive).toString();
    ProcessBuilder tar = new ProcessBuilder("tar", "xzf", path, "--strip-components=1");
    assertThat(tar.directory(karaf.toFile()).start().waitFor()).isZero();
    TestTable.create(karaf.resolve("orders")).insert(1, 2, 3).deleteByKey(2);
    Files.writeString(
        karaf.resolve("etc/dev.thaw.pipeline-orders.cfg"),
        """
        source = iceberg
        source.table = ../orders
        source.start = earliest
        sink = file
        sink.path = ../orders.jsonl
        """);

    ProcessBuilder start = new ProcessBuilder(karaf.resolve("bin/karaf").toString(), "daemon");
    start.environment().put("JAVA_HOME", System.getProperty("java.home"));
    start.environment().remove("JAVA_OPTS");
    Process process =
        start.redirectErrorStream(true).redirectOutput(karaf.resolve("out").toFile()).start();
    try {
      Path rows = karaf.resolve("orders.jsonl");
      Checkout.eventually(
          "the changes are stored",
          () -> !process.isAlive() || (Files.exists(rows) && Files.readAllLines(rows).size() == 4));
      assertThat(karaf.resolve("out")).isEmptyFile();
      Checkout.eventually(
          "a shell can attach", () -> Files.exists(karaf.resolve("data/thaw.sock")));
      assertThat(Checkout.attach(karaf, "thaw:status")).contains("orders");
      assertThat(karaf.resolve("data/log/karaf.log")).content().doesNotContain("| ERROR", "| WARN");
    } finally {
      process.destroy();
      if (!process.waitFor(Duration.ofSeconds(30))) {
        process.destroyForcibly();
      }
    }
  }
}
