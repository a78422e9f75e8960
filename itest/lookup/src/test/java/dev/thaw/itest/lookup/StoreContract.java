package dev.thaw.itest.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.errorprone.annotations.FormatMethod;
import dev.thaw.base.Settings;
import dev.thaw.lookup.Key;
import dev.thaw.lookup.Lookup;
import dev.thaw.lookup.LookupFailure;
import dev.thaw.lookup.LookupFailure.Kind;
import dev.thaw.lookup.Lookups;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.TestInstance.Lifecycle;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What every store does. A subclass makes two tables. {@code people} has the key {@code id}, from 0
 * up to {@link #PEOPLE}, a {@code name} such as "p7", and the {@code city} Oslo. {@code visits} has
 * the text {@code city} and the number {@code id} as its key, and a {@code name}: {@link #VISITS}.
 */
@TestInstance(Lifecycle.PER_CLASS)
abstract class StoreContract {
  record Visit(String city, int id, String name) {}

  static final int PEOPLE = 400;
  static final String ODD_TEXT = "x' OR '1'='1\" `; -- {a,b} \\ é";
  static final List<Visit> VISITS =
      List.of(new Visit("Oslo", 1, "a"), new Visit("Oslo", 2, "b"), new Visit(ODD_TEXT, 1, "c"));

  private static final int LOOKUPS = Integer.getInteger("thaw.lookups", 3_000);
  private static final int WINDOW = 2 * PEOPLE;

  final Faults faults = new Faults();
  private final List<Lookup> opened = new ArrayList<>();
  private final Deque<AutoCloseable> servers = new ArrayDeque<>();

  abstract String store();

  /** The settings that reach a table through the faults. */
  abstract Map<String, String> settings(String table);

  /** The store's name for one of the columns. */
  String column(String name) {
    return name;
  }

  boolean hasSchema() {
    return true;
  }

  Lookups lookups() {
    return Lookups.load();
  }

  @AfterEach
  void reset() {
    faults.always(Fault.NONE);
    opened.forEach(Lookup::close);
    opened.clear();
  }

  @AfterAll
  void stopServers() throws Exception {
    for (AutoCloseable server : servers) {
      server.close();
    }
  }

  @Test
  void findsARowByANumberOrByItsText() throws Exception {
    Lookup people = open("people");
    assertThat(names(people, 7)).containsExactly("p7");
    assertThat(names(people, "7")).containsExactly("p7");
    assertThat(names(people, PEOPLE)).isEmpty();
  }

  @Test
  void aNullKeyIsAMissWithNoRead() throws Exception {
    Lookup people = open("people");
    int before = faults.reads();
    assertThat(names(people, (Object) null)).isEmpty();
    assertThat(faults.reads()).isEqualTo(before);
  }

  @Test
  void readsOnlyTheChosenColumnsInTheirOrder() throws Exception {
    Lookup people = open("people", "columns=" + column("name") + "," + column("city"));
    assertThat(rows(people, 3).getFirst())
        .containsExactly(Map.entry(column("name"), "p3"), Map.entry(column("city"), "Oslo"));
    assertThat(rows(open("people", "columns=" + column("city")), 3))
        .containsExactly(Map.of(column("city"), "Oslo"));
  }

  @Test
  void findsACompositeKeyWhoseTextStaysText() throws Exception {
    Lookup visits = open("visits", "key=city,id");
    for (Visit visit : VISITS) {
      assertThat(names(visits, visit.city(), visit.id())).containsExactly(visit.name());
    }
    assertThat(names(visits, ODD_TEXT, 2)).isEmpty();
    assertThat(failure(visits.get(Key.of("Oslo"))).kind()).isEqualTo(Kind.BAD_KEY);
  }

  @Test
  void aKeyThatNoRowCanHaveIsAMiss() throws Exception {
    Lookup visits = open("visits", "key=city,id");
    for (String city : List.of("", "x".repeat(20_000), "Oslo\0", "a/b", "../people/1")) {
      assertThat(names(visits, city, 1)).isEmpty();
    }
    assertThat(names(visits, "Oslo", "1e200")).isEmpty();
  }

  @Test
  void keysAskedForTogetherShareReads() throws Exception {
    Lookup people = open("people");
    askForAndCheck(people, WINDOW);
    assertThat(people.stats().reads()).isLessThan(WINDOW / 10);
  }

  @ParameterizedTest
  @EnumSource(names = {"UNAVAILABLE", "THROTTLED", "DROPPED", "CUT"})
  void retriesAFaultAndTheClientDoesNot(Fault fault) throws Exception {
    Lookup people = open("people");
    int before = faults.reads();
    faults.script(fault, fault);
    assertThat(names(people, 5)).containsExactly("p5");
    assertThat(faults.reads() - before).isEqualTo(3);
    assertThat(people.stats().retries()).isGreaterThanOrEqualTo(2);
  }

  @Test
  void silenceEndsAtTheAttemptsTimeLimit() throws Exception {
    Lookup people = open("people", "timeout=500ms", "concurrency=1");
    faults.script(Fault.SILENT);
    assertThat(names(people, 5)).containsExactly("p5");
    assertThat(people.stats().retries()).isPositive();
  }

  @Test
  void aDeniedPermissionFailsAtOnce() throws Exception {
    Lookup people = open("people");
    int before = faults.reads();
    faults.always(Fault.DENIED);
    assertRefused(people.get(Key.of(5)), "denied");
    assertThat(faults.reads() - before).isOne();
  }

  @Test
  void aMissingTableFailsAtOnce() {
    assertRefused(unchecked("peeple").get(Key.of(5)), "peeple");
  }

  @Test
  void aWrongColumnFailsAtOnceOrIsNullWhereThereIsNoSchema() throws Exception {
    Lookup people = unchecked("people", "columns=" + column("nam"));
    if (hasSchema()) {
      assertRefused(people.get(Key.of(5)), "people has no column nam. Did you mean name?");
    } else {
      assertThat(rows(people, 5).getFirst()).hasSize(1).containsEntry(column("nam"), null);
    }
  }

  @Test
  void givesTheRightRowsWhenThreeReadsInTenFail() throws Exception {
    faults.randomly(0.3);
    int reads = faults.reads();
    int injected = faults.injected();
    Lookup people = unchecked("people");
    askForAndCheck(people, LOOKUPS);
    assertThat(faults.injected()).isGreaterThan(injected);
    report(
        "%d of %d reads failed; %s",
        faults.injected() - injected, faults.reads() - reads, people.stats());
  }

  @Test
  void anOutageIsNotMultipliedAndLookupsRecover() throws Exception {
    Lookup people = open("people");
    faults.always(Fault.UNAVAILABLE);
    List<CompletableFuture<List<Map<String, Object>>>> waiting = new ArrayList<>();
    offer(people, waiting, 150);
    int reads = faults.reads();
    long attempts = people.stats().attempts();
    int offered = 200;
    offer(people, waiting, offered);
    reads = faults.reads() - reads;
    attempts = people.stats().attempts() - attempts;
    report("outage: %d lookups made %d reads of %d keys", offered, reads, attempts);
    assertThat(reads).isLessThanOrEqualTo(offered * 12 / 10);
    assertThat(attempts).isLessThanOrEqualTo(offered * 12L / 10);
    assertThat(waiting).noneMatch(CompletableFuture::isDone);
    assertThat(people.stats().trouble()).isPresent();

    faults.always(Fault.NONE);
    for (int id = 0; id < waiting.size(); id++) {
      check(id, waiting.get(id));
    }
    assertThat(people.stats().trouble()).isEmpty();
  }

  @Test
  void worksInFelixThroughTheStartScript() throws Exception {
    Path script = distribution().resolve("bin", "thaw");
    List<String> command =
        new ArrayList<>(List.of(script.toString(), "lookup", store(), "7", "" + PEOPLE));
    settings("people").forEach((name, value) -> command.add("--set=" + name + "=" + value));
    command.add("--set=columns=" + column("name"));
    command.add("--set=cache=10");
    faults.script(Fault.UNAVAILABLE, Fault.THROTTLED);
    ProcessBuilder thaw = new ProcessBuilder(command).redirectErrorStream(true);
    thaw.environment().put("THAW_AOT", "off");
    Process process = thaw.start();
    assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
        .containsExactly(
            "{\"key\":\"7\",\"rows\":[{\"" + column("name") + "\":\"p7\"}]}",
            "{\"key\":\"" + PEOPLE + "\",\"rows\":[]}");
    assertThat(process.waitFor()).isZero();
  }

  static Path distribution() {
    Path home = Path.of(System.getProperty("thaw.distribution", "none"));
    assumeTrue(Files.exists(home), "the distribution is not built");
    return home;
  }

  final <T extends AutoCloseable> T stoppedAfterAll(T server) {
    servers.push(server);
    return server;
  }

  /** A lookup that has found its table. */
  final Lookup open(String table, String... more) throws Exception {
    Lookup lookup = unchecked(table, more);
    lookup.layout().get(60, SECONDS);
    return lookup;
  }

  final Lookup unchecked(String table, String... more) {
    Map<String, String> settings = new HashMap<>(settings(table));
    for (String setting : more) {
      String[] parts = setting.split("=", 2);
      settings.put(parts[0], parts[1]);
    }
    opened.add(lookups().open(store(), Settings.of(settings)));
    return opened.getLast();
  }

  final List<Object> names(Lookup lookup, Object... key) throws Exception {
    return rows(lookup, key).stream().map(row -> row.get(column("name"))).toList();
  }

  static List<Map<String, Object>> rows(Lookup lookup, Object... key) throws Exception {
    return lookup.get(Key.of(key)).get(60, SECONDS);
  }

  static LookupFailure failure(CompletableFuture<?> lookup) {
    return (LookupFailure)
        catchThrowableOfType(ExecutionException.class, () -> lookup.get(60, SECONDS)).getCause();
  }

  static void assertRefused(CompletableFuture<?> lookup, String words) {
    LookupFailure failure = failure(lookup);
    assertThat(failure.getMessage()).contains(words).hasLineCount(1);
    assertThat(failure.kind()).isEqualTo(Kind.REFUSED);
    assertThat(failure.attempts()).isOne();
  }

  /** Half the keys have rows, and no two of those in flight are the same. */
  private void askForAndCheck(Lookup people, int count) throws Exception {
    Deque<CompletableFuture<List<Map<String, Object>>>> window = new ArrayDeque<>();
    for (int i = 0; i < count + WINDOW; i++) {
      if (i >= WINDOW) {
        check(i % WINDOW, window.remove());
      }
      if (i < count) {
        window.add(people.get(Key.of(i % WINDOW)));
      }
    }
  }

  private void check(int id, CompletableFuture<List<Map<String, Object>>> rows) throws Exception {
    assertThat(rows.get(90, SECONDS).stream().map(row -> row.get(column("name"))).toList())
        .isEqualTo(id < PEOPLE ? List.of("p" + id) : List.of());
  }

  /** One key at a time, each once the one before has been sent. */
  private void offer(
      Lookup people, List<CompletableFuture<List<Map<String, Object>>>> into, int count)
      throws InterruptedException {
    for (int id : IntStream.range(into.size(), into.size() + count).toArray()) {
      into.add(people.get(Key.of(id)));
      do {
        Thread.sleep(2);
      } while (people.stats().attempts() - people.stats().retries() <= id);
    }
  }

  @FormatMethod
  private void report(String format, Object... values) {
    System.out.println(getClass().getSimpleName() + ": " + format.formatted(values));
  }
}
