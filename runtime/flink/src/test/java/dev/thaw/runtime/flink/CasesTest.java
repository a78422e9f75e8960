package dev.thaw.runtime.flink;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.thaw.format.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.types.Row;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/** Tables that other engines wrote, each in a folder with its changes in {@code expected.jsonl}. */
class CasesTest {
  private static final Path CASES =
      Path.of(System.getProperty("thaw.cases", "../../../shared/tables/cases"));

  @TestFactory
  List<DynamicTest> theChangesAddUpToTheTable() throws IOException {
    assumeTrue(Files.isDirectory(CASES), "There are no tables in " + CASES + "; set thaw.cases");
    try (Stream<Path> cases = Files.list(CASES)) {
      return cases
          .sorted()
          .flatMap(folder ->
              Stream.of(1, 4)
                  .map(width ->
                      DynamicTest.dynamicTest(
                          folder.getFileName() + " at " + width, () -> check(folder, width))))
          .toList();
    }
  }

  private static void check(Path folder, int parallelism) throws Exception {
    String table = folder.resolve("table").toAbsolutePath().toString();
    String columns =
        ThawSource.of(Map.of("table", table)).rowType().getFields().stream()
            .map(field -> field.asSerializableString().replace("BINARY(16)", "STRING"))
            .collect(joining(", "));
    Cluster.Job job =
        new Cluster.Job(
            parallelism,
            "CREATE TABLE t (%s) WITH ('connector' = 'thaw-iceberg', 'table' = '%s', 'start' = 'earliest', 'follow' = 'false')"
                .formatted(columns, table));
    String group = columns.contains("`region`") ? "region" : "qty";
    Queue<Row> changes = job.query("SELECT * FROM t");
    Queue<Row> counts = job.query("SELECT " + group + ", COUNT(*) FROM t GROUP BY " + group);
    job.start();
    job.finish();

    List<String> lines = Files.readAllLines(folder.resolve("expected.jsonl"));
    List<Object> expected = new ArrayList<>();
    List<Object> deleted = new ArrayList<>();
    for (String line : lines) {
      Map<?, ?> change = (Map<?, ?>) parse(line);
      (change.get("sign").equals("+") ? expected : deleted).add(change.get("row"));
    }
    deleted.forEach(expected::remove);

    assertThat(changes).as(folder.toString()).hasSameSizeAs(lines);
    assertThat(Cluster.materialized(changes).stream().map(row -> parse(Json.of(plain(row)))))
        .as(folder.toString())
        .containsExactlyInAnyOrderElementsOf(expected);
    assertThat(
            Cluster.materialized(counts).stream()
                .collect(
                    Collectors.toMap(
                        row -> String.valueOf(row.getField(0)), row -> row.getField(1))))
        .as(folder.toString())
        .isEqualTo(
            expected.stream()
                .collect(
                    Collectors.groupingBy(
                        row -> String.valueOf(((Map<?, ?>) row).get(group)),
                        Collectors.counting())));
  }

  private static Object plain(Object value) {
    Map<Object, Object> members = new HashMap<>();
    switch (value) {
      case Row row ->
          row.getFieldNames(true).forEach(name -> members.put(name, plain(row.getField(name))));
      case Map<?, ?> map -> map.forEach((key, member) -> members.put(key, plain(member)));
      case Object[] items -> {
        return Arrays.stream(items).map(CasesTest::plain).toList();
      }
      case null, default -> {
        return value;
      }
    }
    return members;
  }

  private static Object parse(String json) {
    try (JsonParser parser = new JsonFactory().createParser(ObjectReadContext.empty(), json)) {
      return parse(parser, parser.nextToken());
    }
  }

  /** Numbers as text, which keeps a decimal's scale and the sign of a zero. */
  private static Object parse(JsonParser parser, JsonToken token) {
    if (token == JsonToken.START_OBJECT) {
      Map<String, Object> object = new TreeMap<>();
      while (parser.nextName() != null) {
        object.put(parser.currentName(), parse(parser, parser.nextToken()));
      }
      return object;
    }
    if (token == JsonToken.START_ARRAY) {
      List<Object> array = new ArrayList<>();
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        array.add(parse(parser, parser.currentToken()));
      }
      return array;
    }
    String text = parser.getValueAsString();
    return token.isNumeric() && text.matches(".*[eE].*")
        ? Double.toString(Double.parseDouble(text))
        : text;
  }
}
