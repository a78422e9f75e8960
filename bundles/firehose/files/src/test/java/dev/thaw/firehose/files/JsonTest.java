package dev.thaw.firehose.files;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Batch;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JsonTest {
  private final Folder folder;

  JsonTest(@TempDir Path directory) {
    folder = new Folder(directory);
  }

  /** A slash stands for a line's end. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = " => ",
      textBlock =
          """
          a.json  => [{"a":1.50},/{"a":123456789012345678901}] => {a=1.50} {a=123456789012345678901}
          a.json  => {"a":1,"b":2,"a":3}{}                      => {a=3, b=2} {}
          a.json  => [{"a":1},/7,/{"a":"],x" y},/{"a":2}]       => {a=1} !2 !3 {a=2}
          a.json  => [{"a":1},/                                 => {a=1} !2
          a.json  => [{"a":1},/{"a":                            => {a=1} !2
          a.jsonl => {"a":/1}/{"a":2}                           => !1 !2 {a=2}
          a.jsonl => {"a":1}{"a":2}/ /{"a":[{"b":null}]}        => !1 {a=[{b=null}]}
          a.jsonl => {"a":1e99999999999}/{"a":NaN}/[]           => !1 !2 !3
          a.log   => {"a":1}/{"a"/{"a":2}                       => {a=1} !2 {a=2}
          a.txt   => [/{"a":1}]                                 => {a=1}
          """)
  void readsObjectsAndGoesOnAfterBadOnes(String name, String text, String expected)
      throws IOException {
    folder.write(name, text.replace('/', '\n'));
    assertThat(String.join(" ", folder.read(name))).isEqualTo(expected);
  }

  @Test
  void aBatchHasTheFieldsOfAllItsRows() throws IOException {
    folder.write("a.jsonl", "{\"a\":1}\n{\"b\":\"2\",\"a\":3}\n");
    Batch batch = folder.batches("a.jsonl", null, "types=b=long").getFirst();
    assertThat(batch.schema().fields())
        .extracting(field -> field.name() + " " + field.type())
        .containsExactly("a ANY", "b LONG");
  }

  @Test
  void deepNestingIsRefused() throws IOException {
    folder.write("a.json", "[".repeat(1_000_000));
    assertThatThrownBy(() -> folder.read("a.json")).hasMessageContainingAll("line 1", "max-depth");
    folder.write("a.jsonl", "{\"a\":" + "[".repeat(1_000_000));
    BadRecord bad = (BadRecord) folder.batches("a.jsonl", null).getFirst().entries().getFirst();
    assertThat(bad.message()).contains("max-depth");
  }
}
