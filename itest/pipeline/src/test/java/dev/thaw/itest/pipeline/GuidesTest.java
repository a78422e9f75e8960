package dev.thaw.itest.pipeline;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.kafka.TestBroker;
import dev.thaw.itest.servers.LocalServer;
import dev.thaw.itest.servers.TestPostgres;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Runs the {@code sh} blocks of each guide, as one script. */
class GuidesTest extends ProcessTest {
  private static final Pattern BLOCK = Pattern.compile("```sh\n(.*?)```", Pattern.DOTALL);

  private String follow(String guide, Map<String, String> variables) throws Exception {
    String text = Files.readString(Thaw.ROOT.resolve("docs/guides/" + guide + ".md"));
    String script = BLOCK.matcher(text).results().map(block -> block.group(1)).collect(joining());
    ProcessBuilder shell = Thaw.program(folder, "bash", "-euc", script);
    shell.environment().putAll(variables);
    try (Thaw process = new Thaw(shell)) {
      return process.finish().success();
    }
  }

  @Test
  void icebergToPostgres() throws Exception {
    try (TestPostgres postgres = new TestPostgres()) {
      assertThat(follow("iceberg-to-postgresql", Map.of("ORDERS_DB", postgres.url())))
          .contains("3 rows written", "0 rows written", "the sink holds exactly its 3 rows");
      assertThat(
              Checks.query(postgres.url(), "SELECT id || status || amount FROM orders ORDER BY id"))
          .containsExactly("1paid12.50", "3open7.25", "4open29.90");
    }
  }

  @Test
  void csvWithSpannerLookup() throws Exception {
    Path gateway =
        LocalServer.find(
            "gateway_main",
            "THAW_SPANNER_GATEWAY",
            "/usr/lib/google-cloud-sdk/bin/cloud_spanner_emulator");
    String grpc = "" + LocalServer.freePort();
    try (LocalServer emulator =
        LocalServer.start(port ->
            List.of(
                gateway.toString(),
                "--hostname=127.0.0.1",
                "--grpc_binary=" + gateway.resolveSibling("emulator_main"),
                "--grpc_port=" + grpc,
                "--http_port=" + port))) {
      Map<String, String> variables =
          Map.of(
              "SPANNER_EMULATOR_HOST",
              "127.0.0.1:" + grpc,
              "SPANNER_REST",
              "127.0.0.1:" + emulator.port());
      assertThat(follow("csv-with-spanner-lookup", variables))
          .contains("2 rows written, 1 dead letter");
    }
    assertThat(Files.readAllLines(folder.resolve("enriched.jsonl")))
        .map(line -> line.replaceFirst(".*\"customer\":", ""))
        .containsExactly("{\"Name\":\"Ada\"}}}", "{\"Name\":\"Grace\"}}}");
    assertThat(folder.resolve("rejected.jsonl"))
        .content()
        .contains("line 3", "no row matches the key 9");
  }

  @Test
  void icebergToKafka() throws Exception {
    try (TestBroker broker = TestBroker.start(Files.createDirectory(folder.resolve("broker")))) {
      assertThat(follow("iceberg-to-kafka", Map.of("BROKERS", broker.servers())))
          .contains("9 rows written", "0 rows written", "Grace");
      assertThat(Checks.topic(broker, "orders"))
          .map(event -> event.replaceFirst(".*\"op\":\"(.)\".*", "$1"))
          .endsWith("d", "u", "c", "u")
          .hasSize(7);
    }
  }
}
