package dev.thaw.itest.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DemoTest extends ProcessTest {
  @Test
  void demoStreamsEveryKindOfDeleteThenMirrorsThemThroughASwap() throws Exception {
    String output = thaw("demo", "--keep", "orders").success();
    assertThat(output.lines().filter(line -> line.startsWith("{\"op\":"))).hasSize(9);
    assertThat(output)
        .containsSubsequence(
            "4 changes mirrored",
            "Swapped dev.thaw.sink.jdbc",
            "9 changes mirrored",
            "{\"city\":\"Boston\"}",
            "the sink holds exactly its 3 rows");
    assertThat(thaw("verify", "orders").success()).contains("4 commits");
    assertThat(thaw("history", "orders", "--files").success())
        .contains("position_deletes", "equality_deletes", "deletion_vector");
    Thaw.Result again = thaw("demo", "--keep", "orders");
    assertThat(again.code()).isOne();
    assertThat(again.output()).endsWith("already exists.");
  }
}
