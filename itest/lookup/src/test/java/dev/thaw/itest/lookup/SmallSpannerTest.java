package dev.thaw.itest.lookup;

import static dev.thaw.itest.lookup.SmallSpanner.type;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.Value;
import com.google.spanner.v1.Type;
import com.google.spanner.v1.TypeCode;
import dev.thaw.itest.lookup.SmallSpanner.Table;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.google.GoogleChannel;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Spanner with no emulator, and what the emulator never does. */
class SmallSpannerTest extends StoreContract {
  private static final UUID SEVEN = new UUID(0, 7);

  private SmallSpanner spanner;
  private GrpcProxy proxy;

  @BeforeAll
  void start() throws Exception {
    Type number = type(TypeCode.INT64);
    Type text = type(TypeCode.STRING);
    Type texts = type(TypeCode.ARRAY).toBuilder().setArrayElementType(text).build();
    Table people =
        new Table(
            List.of("id", "name", "city"),
            List.of(number, text, text),
            1,
            IntStream.range(0, PEOPLE).mapToObj(id -> row(id, "p" + id, "Oslo")).toList());
    Table visits =
        new Table(
            List.of("city", "id", "name"),
            List.of(text, number, text),
            2,
            VISITS.stream().map(v -> row(v.city(), v.id(), v.name())).toList());
    Table kinds =
        new Table(
            List.of("a", "b", "c", "d", "e"),
            List.of(
                type(TypeCode.UUID),
                texts,
                type(TypeCode.INTERVAL),
                type(TypeCode.ENUM),
                type(TypeCode.PROTO)),
            1,
            List.of(row(SEVEN, List.of("one", "two"), "P1Y", 3, "CAE=")));
    spanner =
        stoppedAfterAll(
            new SmallSpanner(Map.of("people", people, "visits", visits, "kinds", kinds)));
    proxy = stoppedAfterAll(new GrpcProxy(spanner.port(), "StreamingRead", faults));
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
        "i",
        "database",
        "d",
        "table",
        table);
  }

  @Test
  void readsTheNewerTypesAndAListThatWasSplit() throws Exception {
    assertThat(rows(open("kinds"), SEVEN.toString()).getFirst().values())
        .containsExactly(SEVEN, List.of("one", "two"), "P1Y", 3L, new byte[] {8, 1});
  }

  @Test
  void aLostSessionIsReplaced() throws Exception {
    Lookup people = open("people");
    spanner.forgetSessions();
    assertThat(names(people, 7)).containsExactly("p7");
    assertThat(people.stats().retries()).isOne();
  }

  @Test
  void rowsThatCameBeforeACutAreKept() throws Exception {
    Lookup people = open("people", "concurrency=1", "backoff=0", "budget=1000");
    faults.always(Fault.CUT);
    var asked = IntStream.range(0, PEOPLE).mapToObj(id -> people.get(Key.of(id))).toList();
    CompletableFuture.anyOf(asked.toArray(CompletableFuture<?>[]::new)).join();
    faults.always(Fault.NONE);
    assertThat(asked).allMatch(rows -> rows.join().size() == 1);
  }

  @Test
  void readsAreStrongUnlessAStalenessIsSet() throws Exception {
    names(open("people"), 7);
    assertThat(spanner.lastRead().getTransaction().getSingleUse().getReadOnly().getStrong())
        .isTrue();
    names(open("people", "staleness=15s"), 7);
    assertThat(
            spanner
                .lastRead()
                .getTransaction()
                .getSingleUse()
                .getReadOnly()
                .getMaxStaleness()
                .getSeconds())
        .isEqualTo(15);
  }

  @Test
  void anEmulatorGetsRoutingHeadersAndNoCredentials() throws Exception {
    names(open("people"), 7);
    assertThat(proxy.lastHeaders().keys()).doesNotContain("authorization");
    assertThat(proxy.lastHeaders().get(GoogleChannel.header("google-cloud-resource-prefix")))
        .isEqualTo("projects/p/instances/i/databases/d");
    assertThat(proxy.lastHeaders().get(GoogleChannel.header("x-goog-request-params")))
        .startsWith("session=projects%2Fp%2Finstances%2Fi%2Fdatabases%2Fd%2Fsessions%2F");
  }

  private static List<Value> row(Object... values) {
    return SpannerEmulator.value(List.of(values)).getListValue().getValuesList();
  }
}
