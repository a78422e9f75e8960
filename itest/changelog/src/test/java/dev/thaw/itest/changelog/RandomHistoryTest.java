package dev.thaw.itest.changelog;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;

import dev.thaw.base.Settings;
import dev.thaw.firehose.Batch;
import dev.thaw.itest.tables.NewTable;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.RandomDistribution;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types;

/** On any history, the changelog is the difference of the snapshots, however it is computed. */
class RandomHistoryTest {
  static final Schema COLUMNS =
      new Schema(
          required(1, "id", Types.IntegerType.get()),
          optional(2, "flag", Types.BooleanType.get()),
          optional(3, "amount", Types.IntegerType.get()),
          optional(4, "name", Types.StringType.get()),
          optional(5, "score", Types.FloatType.get()),
          optional(6, "tags", Types.ListType.ofOptional(7, Types.StringType.get())));

  private static final Map<String, Predicate<Map<?, ?>>> FILTERS =
      new TreeMap<>(
          Map.of(
              "id < 100", row -> id(row) < 100,
              "id in (3, 150, 151) or flag is null",
                  row -> List.of(3L, 150L, 151L).contains(id(row)) || row.get("flag") == null,
              "not (flag = true) and id >= 40",
                  row -> Boolean.FALSE.equals(row.get("flag")) && id(row) >= 40));

  private Path folder;

  @BeforeTry
  void makeFolder() throws IOException {
    folder = Files.createTempDirectory("thaw-history");
  }

  @AfterTry
  void removeFolder() throws IOException {
    try (var paths = Files.walk(folder)) {
      for (Path path : paths.toList().reversed()) {
        Files.delete(path);
      }
    }
  }

  @Provide
  Arbitrary<List<Step>> histories() {
    return Combinators.combine(Arbitraries.of(Step.Kind.class), seeds())
        .as(Step::new)
        .list()
        .ofMaxSize(16)
        .withSizeDistribution(RandomDistribution.uniform());
  }

  @Provide
  Arbitrary<Integer> seeds() {
    return Arbitraries.randomValue(Random::nextInt);
  }

  @Property(seed = "1", edgeCases = EdgeCasesMode.NONE)
  void theChangelogIsTheDifferenceOfSnapshots(
      @ForAll("histories") List<Step> steps, @ForAll("seeds") int seed) throws IOException {
    Random random = new Random(seed);
    TestTable table = newTable(random).insert(TestTable.keys(0, 120));
    steps.forEach(step -> step.applyTo(table));

    List<Line> plain = Engine.PLAIN.lines(table);
    View.whole(table).check(plain, null, View.history(table));
    Engine engine = anyEngine(random);
    List<Batch> batches = engine.batches(Engine.settings(table), null);
    assertThat(Line.of(batches)).as("%s", engine).containsExactlyElementsOf(plain);

    checkWithOptions(table, random);
    checkResuming(table, batches, random);
  }

  private static void checkWithOptions(TestTable table, Random random) throws IOException {
    List<String> options = new ArrayList<>();
    List<Long> commits = View.history(table);
    Long from = null;
    if (random.nextBoolean()) {
      from = commits.get(random.nextInt(commits.size()));
      commits = commits.subList(commits.indexOf(from) + 1, commits.size());
      options.add("from=" + from);
    }
    if (random.nextInt(3) == 0) {
      commits = commits.isEmpty() ? commits : List.of(commits.getLast());
      options.add("net=true");
    }
    String where = List.copyOf(FILTERS.keySet()).get(random.nextInt(FILTERS.size()));
    boolean filtered = random.nextBoolean();
    List<String> columns = random.nextBoolean() ? List.of("id", "flag") : List.of();
    List<String> key =
        List.of(List.of("id"), List.of("flag", "id"), List.<String>of()).get(random.nextInt(3));
    options.add("where=" + (filtered ? where : ""));
    options.add("columns=" + String.join(",", columns));
    options.add("key=" + String.join(",", key));

    Settings settings = Engine.settings(table, options.toArray(String[]::new));
    Engine engine = anyEngine(random);
    try {
      List<Line> lines = Line.of(engine.batches(settings, null));
      List<String> pairing = key.isEmpty() ? View.whole(table).key() : key;
      new View(table, filtered ? FILTERS.get(where) : _ -> true, columns, pairing)
          .check(lines, from, commits);
      assertThat(Line.of(Engine.PLAIN.batches(settings, null))).containsExactlyElementsOf(lines);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError("With " + options + " on " + engine + ": " + e.getMessage(), e);
    }
  }

  /** The commit that was begun ends as it would have; those after it have the new schema. */
  private static void checkResuming(TestTable table, List<Batch> batches, Random random)
      throws IOException {
    List<Batch> begun = batches.stream().filter(batch -> !batch.endsCommit()).toList();
    List<Batch> choices = begun.isEmpty() || random.nextInt(4) == 0 ? batches : begun;
    Batch stop = choices.get(random.nextInt(choices.size()));
    long snapshot = Long.parseLong(stop.commit().id());
    List<Line> rest = Line.of(batches.subList(batches.indexOf(stop) + 1, batches.size()));
    Settings settings = Engine.settings(table);
    assertThat(Line.of(anyEngine(random).batches(settings, stop.end())))
        .containsExactlyElementsOf(rest);

    new Step(random.nextBoolean() ? Step.Kind.DROP_COLUMN : Step.Kind.ADD_COLUMN, random.nextInt())
        .applyTo(table);
    List<Line> resumed = Line.of(anyEngine(random).batches(settings, stop.end()));
    List<Line> restOfCommit = rest.stream().filter(line -> line.snapshot() == snapshot).toList();
    assertThat(resumed.stream().limit(restOfCommit.size())).containsExactlyElementsOf(restOfCommit);
    List<Long> history = View.history(table);
    View.whole(table)
        .check(
            resumed.subList(restOfCommit.size(), resumed.size()),
            snapshot,
            history.subList(history.indexOf(snapshot) + 1, history.size()));
  }

  private TestTable newTable(Random random) {
    NewTable table = TestTable.at(folder).schema(COLUMNS).version(1 + random.nextInt(3));
    table.property("write.delete.granularity", random.nextBoolean() ? "file" : "partition");
    table.property("write.metadata.metrics.default", random.nextInt(4) == 0 ? "none" : "full");
    table.property("commit.manifest.min-count-to-merge", random.nextBoolean() ? 2 : 100);
    if (random.nextBoolean()) {
      table.smallPages();
    }
    if (random.nextInt(3) == 0) {
      table.key("id");
    }
    if (random.nextInt(3) == 0) {
      table.partitionedBy(spec -> spec.identity("flag"));
    }
    return table.create();
  }

  private static Engine anyEngine(Random random) {
    return new Engine(
        random.nextInt(4) > 0, 64L << (10 + 3 * random.nextInt(5)), 1 + random.nextInt(4));
  }

  private static long id(Map<?, ?> row) {
    return ((Number) row.get("id")).longValue();
  }
}
