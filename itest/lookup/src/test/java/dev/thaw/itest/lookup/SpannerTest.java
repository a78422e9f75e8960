package dev.thaw.itest.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.NullValue;
import com.google.protobuf.Value;
import dev.thaw.format.Json;
import dev.thaw.lookup.Lookup;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SpannerTest extends StoreContract {
  private SpannerEmulator emulator;
  private GrpcProxy proxy;

  @BeforeAll
  void start() throws Exception {
    emulator = stoppedAfterAll(new SpannerEmulator());
    proxy = stoppedAfterAll(new GrpcProxy(emulator.port(), "StreamingRead", faults));
    emulator.create(
        "crm",
        false,
        "CREATE TABLE people (id INT64, name STRING(MAX), city STRING(MAX)) PRIMARY KEY (id)",
        "CREATE INDEX by_name ON people (name DESC)",
        "CREATE TABLE visits (id INT64, city STRING(40), name STRING(MAX)) PRIMARY KEY (city, id)",
        "CREATE INDEX by_id ON visits (id)",
        """
        CREATE TABLE kinds (a BOOL, b FLOAT64, c NUMERIC, d BYTES(MAX), e DATE, f TIMESTAMP,
          g FLOAT32, h JSON, i ARRAY<INT64>, j STRING(MAX), k FLOAT64) PRIMARY KEY (a, b, c, d, e, f)
        """);
    List<String> columns = List.of("id", "name", "city");
    emulator.insert(
        "crm",
        "people",
        columns,
        IntStream.range(0, PEOPLE).mapToObj(id -> List.of(id, "p" + id, "Oslo")));
    emulator.insert(
        "crm", "visits", columns, VISITS.stream().map(v -> List.of(v.id(), v.name(), v.city())));
  }

  @Override
  String store() {
    return "spanner";
  }

  @Override
  Map<String, String> settings(String table) {
    return Map.of(
        "emulator",
        proxy.address(),
        "project",
        "p",
        "instance",
        "test",
        "database",
        "crm",
        "table",
        table);
  }

  @Test
  void readsAndMatchesEveryTypeThatTheEmulatorHas() throws Exception {
    Value nothing = Value.newBuilder().setNullValue(NullValue.NULL_VALUE).build();
    String time = "2027-01-31T10:15:30.123456789Z";
    emulator.insert(
        "crm",
        "kinds",
        List.of("abcdefghijk".split("", 11)),
        Stream.of(
            List.of(
                true,
                1.5,
                "100",
                "AP8=",
                "2027-01-31",
                time,
                2.5,
                "{\"x\":[1]}",
                List.of(1, nothing),
                nothing,
                "-Infinity")));
    Lookup kinds = open("kinds");
    assertThat(Json.of(rows(kinds, "true", "1.5", "100.00", "AP8=", "2027-01-31", time)))
        .isEqualTo(
            """
            [{"a":true,"b":1.5,"c":100,"d":"AP8=","e":"2027-01-31","f":"2027-01-31T10:15:30.123456789Z",\
            "g":2.5,"h":{"x":[1]},"i":[1,null],"j":null,"k":"-Infinity"}]\
            """);
    assertThat(rows(kinds, "true", "1.5", "1e-10", "AP8=", "2027-01-31", time)).isEmpty();
  }

  @Test
  void findsColumnsThatAnIndexDoesNotStore() throws Exception {
    Lookup byName = open("people", "index=by_name", "columns=city,id");
    assertThat(rows(byName, "p7")).containsExactly(Map.of("city", "Oslo", "id", 7L));
    assertThat(rows(byName, "nobody")).isEmpty();
    assertThat(names(open("visits", "index=by_id"), 1)).containsExactlyInAnyOrder("a", "c");
    assertRefused(unchecked("people", "index=by_nam").layout(), "Did you mean by_name?");
  }

  @Test
  void theKeyMayBeAPrefixOrInAnotherOrder() throws Exception {
    assertThat(names(open("visits", "key=city"), "Oslo")).containsExactly("a", "b");
    assertThat(names(open("VISITS", "key=ID,city"), 2, "Oslo")).containsExactly("b");
    assertRefused(
        unchecked("visits", "key=id").layout(), "key columns, city,id. For others, set index.");
  }

  @Test
  void readsWithAStaleness() throws Exception {
    assertThat(names(open("people", "staleness=1ms", "index=by_name"), "p7")).containsExactly("p7");
  }

  @Test
  void readsADatabaseInThePostgresDialect() throws Exception {
    emulator.create(
        "pgcrm",
        true,
        "CREATE TABLE people (id bigint PRIMARY KEY, name text, n numeric, j jsonb)");
    emulator.insert(
        "pgcrm",
        "people",
        List.of("id", "name", "n", "j"),
        Stream.of(List.of(7, "p7", "1.50", "[1]")));
    assertThat(Json.of(rows(open("people", "database=pgcrm"), "7")))
        .isEqualTo("[{\"id\":7,\"name\":\"p7\",\"n\":1.50,\"j\":[1]}]");
  }
}
