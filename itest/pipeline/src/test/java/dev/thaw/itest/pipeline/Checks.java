package dev.thaw.itest.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.itest.kafka.TestBroker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.common.TopicPartition;

/** Reads destinations without Thaw, and holds them to a workload's own account. */
final class Checks {
  private static final Pattern CHANGE =
      Pattern.compile(
          "\\{\"op\":\"(\\w+)\",\"snapshot_id\":\"(\\d+)\",\"offset\":(\\d+),\"committed_at\":\"[^\"]+\","
              + "\"row\":\\{\"id\":(\\d+),\"name\":\"([^\"]+)\".*}}");

  private static final Pattern EVENT =
      Pattern.compile(
          "\\{\"before\":(.*),\"after\":(.*),\"source\":.*\"snapshot_id\":\"(\\d+)\",\"offset\":(\\d+)}.*");

  private Checks() {}

  /** The lines are each commit's changes, once, commit after commit and offset after offset. */
  static void isTheChangelog(List<String> lines, Workload workload) {
    Iterator<String> rest = lines.iterator();
    workload
        .commits()
        .forEach((snapshot, expected) -> {
          List<String> found = new ArrayList<>();
          while (found.size() < expected.size() && rest.hasNext()) {
            Matcher change = parse(rest.next());
            assertThat(change.group(2) + "@" + change.group(3))
                .isEqualTo(snapshot + "@" + found.size());
            found.add(signed(change));
          }
          assertThat(found.stream().sorted().toList())
              .isEqualTo(expected.stream().sorted().toList());
        });
    assertThat(rest).isExhausted();
  }

  static void isTheChangelog(Path file, Workload workload) throws IOException {
    isTheChangelog(Files.readAllLines(file), workload);
  }

  static void isTheTable(String url, String table, Workload workload) throws SQLException {
    List<String> expected =
        workload.rows().entrySet().stream()
            .map(row -> row.getKey() + " " + row.getValue())
            .toList();
    assertThat(query(url, "SELECT id || ' ' || name FROM " + table + " ORDER BY id"))
        .isEqualTo(expected);
  }

  /** One of Debezium's events as the lines that a file would hold for it. */
  static Stream<String> lines(String event) {
    Matcher parts = EVENT.matcher(event);
    assertThat(parts.matches()).as(event).isTrue();
    List<String> lines = new ArrayList<>();
    for (int image = 1; image <= 2; image++) {
      if (!parts.group(image).equals("null")) {
        lines.add(
            "{\"op\":\"%s\",\"snapshot_id\":\"%s\",\"offset\":%d,\"committed_at\":\"-\",\"row\":%s}"
                .formatted(
                    image == 1 ? "delete" : "insert",
                    parts.group(3),
                    Long.parseLong(parts.group(4)) + lines.size(),
                    parts.group(image)));
      }
    }
    return lines.stream();
  }

  /** A line as "+ID NAME" or "-ID NAME". */
  static String signed(String line) {
    return signed(parse(line));
  }

  static List<String> query(String url, String query) throws SQLException {
    List<String> values = new ArrayList<>();
    try (var db = DriverManager.getConnection(url);
        var sql = db.createStatement();
        var rows = sql.executeQuery(query)) {
      while (rows.next()) {
        values.add(rows.getString(1));
      }
    }
    return values;
  }

  /** The committed values in a topic's only partition, less tombstones. */
  static List<String> topic(TestBroker broker, String topic) {
    List<String> values = new ArrayList<>();
    TopicPartition partition = new TopicPartition(topic, 0);
    try (var consumer =
        broker.consumer(Map.of("isolation.level", "read_committed", "fetch.max.wait.ms", "10"))) {
      consumer.assign(List.of(partition));
      consumer.seekToBeginning(List.of(partition));
      long end;
      try (var all = broker.consumer(Map.of())) {
        end = all.endOffsets(List.of(partition)).get(partition);
      }
      long deadline = System.nanoTime() + Duration.ofSeconds(60).toNanos();
      while (consumer.position(partition) < end && System.nanoTime() - deadline < 0) {
        consumer.poll(Duration.ofMillis(50)).forEach(record -> values.add(record.value()));
      }
    }
    return values.stream().filter(value -> value != null).toList();
  }

  private static String signed(Matcher change) {
    String sign = change.group(1).matches("insert|update_after") ? "+" : "-";
    return sign + change.group(4) + " " + change.group(5);
  }

  private static Matcher parse(String line) {
    Matcher change = CHANGE.matcher(line);
    assertThat(change.matches()).as(line).isTrue();
    return change;
  }
}
