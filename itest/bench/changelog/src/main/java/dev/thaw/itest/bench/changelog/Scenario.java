package dev.thaw.itest.bench.changelog;

import static dev.thaw.itest.bench.changelog.Columns.LONG_STRINGS;
import static dev.thaw.itest.bench.changelog.Columns.NARROW;
import static dev.thaw.itest.bench.changelog.Columns.NESTED;
import static dev.thaw.itest.bench.changelog.Columns.STANDARD;
import static dev.thaw.itest.bench.changelog.Columns.UUID_KEYS;
import static dev.thaw.itest.bench.changelog.Columns.WIDE;
import static dev.thaw.itest.bench.changelog.Shape.Style.COPY_ON_WRITE;
import static dev.thaw.itest.bench.changelog.Shape.Style.EQUALITY;
import static dev.thaw.itest.bench.changelog.Shape.Style.ERASE;
import static dev.thaw.itest.bench.changelog.Shape.Style.POSITION;
import static dev.thaw.itest.bench.changelog.Shape.Style.SHUFFLE;
import static dev.thaw.itest.bench.changelog.Shape.Style.VECTOR;

import java.util.List;

/**
 * Tables, and what is measured on them.
 *
 * @param group a name that selects it together with others
 */
record Scenario(String group, String name, List<Shape> shapes, Steps steps) {
  private static final int MILLION = 1_000_000;

  interface Steps {
    /** Measures on the tables, which are in the order of the shapes. */
    void run(Race race, List<BenchTable> tables) throws Exception;
  }

  /** A part of a headline scenario. */
  enum Measure {
    CATCHUP,
    COMMIT,
    PROCESS
  }

  static List<Scenario> all(List<Measure> measures) {
    Shape position = Shape.of("position", STANDARD, 5 * MILLION, POSITION);
    Shape upserts = Shape.of("upserts", UUID_KEYS, 5 * MILLION, EQUALITY).withCommits(1000, 100);
    Shape fewFiles = followed("10-files", 10, History.STEPS);
    Shape oneFile =
        Shape.of("one-file", STANDARD, 3_900_000, POSITION).inFiles(1).withCommits(1, 10);
    List<Shape> shuffled = List.of(shuffled(5), shuffled(50));
    List<Shape> erased = List.of(erased(5), erased(50));
    return List.of(
        headline(position, measures),
        headline(Shape.of("vector", STANDARD, 5 * MILLION, VECTOR), measures),
        headline(Shape.of("equality", STANDARD, 5 * MILLION, EQUALITY), measures),
        headline(Shape.of("cow", STANDARD, 5 * MILLION, COPY_ON_WRITE), measures),
        variation(Shape.of("narrow", NARROW, 5 * MILLION, POSITION)),
        variation(Shape.of("wide", WIDE, MILLION / 4, POSITION)),
        variation(Shape.of("long-strings", LONG_STRINGS, MILLION / 2, POSITION)),
        variation(Shape.of("nested", NESTED, MILLION, POSITION)),
        variation(million("clustered").inClusters()),
        variation(million("sparse").withCommits(5, MILLION / 10_000)),
        variation(million("dense").withCommits(2, MILLION * 3 / 10)),
        variation(Shape.of("100-commits", STANDARD, MILLION / 5, VECTOR).withCommits(100, 200)),
        variation(Shape.of("small-files", STANDARD, MILLION, VECTOR).inFiles(1000)),
        of("output", "options", (race, t) -> Options.warm(t.getFirst(), race.watch()), position),
        of("output", "formats", (race, t) -> Options.formats(t.getFirst(), race), position),
        of("flink", "upserts", (race, t) -> race.sampled(t.getFirst()), upserts),
        of("follow", "follow-deletes", (_, t) -> Following.byDeleteFiles(t.getFirst()), upserts),
        new Scenario(
            "follow",
            "follow-size",
            List.of(fewFiles, followed("10000-files", 10_000, 1000)),
            (_, t) -> Following.bySize(t.getFirst(), t.getLast())),
        of("follow", "follow-idle", (_, t) -> Following.byDefault(t.getFirst()), fewFiles),
        new Scenario(
            "heap", "heap-load", erased, (_, t) -> SmallHeap.firstLoad(t.getFirst(), t.getLast())),
        new Scenario(
            "heap", "heap-shuffle", shuffled, (_, t) -> SmallHeap.commit(t.get(0), t.get(1))),
        new Scenario(
            "heap", "heap-equality", erased, (_, t) -> SmallHeap.commit(t.get(0), t.get(1))),
        of("s3", "s3-catchup", Scenario::remote, position),
        of("s3", "s3-bytes", (race, t) -> race.fetched(t.getFirst()), oneFile.inClusters()));
  }

  private static Scenario of(String group, String name, Steps steps, Shape shape) {
    return new Scenario(group, name, List.of(shape), steps);
  }

  private static Scenario headline(Shape shape, List<Measure> measures) {
    Steps steps = (race, tables) -> measure(race, tables.getFirst(), measures);
    return of("headline", shape.name(), steps, shape);
  }

  private static Scenario variation(Shape shape) {
    Steps steps = (race, tables) -> measure(race, tables.getFirst(), List.of(Measure.CATCHUP));
    return of("variations", shape.name(), steps, shape);
  }

  private static void measure(Race race, BenchTable table, List<Measure> measures)
      throws Exception {
    if (!measures.equals(List.of(Measure.PROCESS))) {
      race.warmUp(table);
    }
    for (Measure measure : measures) {
      switch (measure) {
        case CATCHUP -> race.warm(table, table.shape().commits());
        case COMMIT -> race.warm(table, 1);
        case PROCESS -> race.processes(table);
      }
    }
  }

  private static void remote(Race race, List<BenchTable> tables) throws Exception {
    race.warmUp(tables.getFirst());
    race.remote(tables.getFirst());
  }

  private static Shape million(String name) {
    return Shape.of(name, STANDARD, MILLION, POSITION);
  }

  /** Files of 1,000 rows, and commits that update 10 neighbouring rows. */
  private static Shape followed(String name, int files, int commits) {
    return new Shape(name, NARROW, files * 1000, files, VECTOR, commits, 10, true);
  }

  private static Shape shuffled(int millions) {
    return Shape.of("shuffle-" + millions + "m", NARROW, millions * MILLION, SHUFFLE)
        .withCommits(1, 1000);
  }

  private static Shape erased(int millions) {
    return Shape.of("erase-" + millions + "m", NARROW, millions * MILLION, ERASE)
        .withCommits(1, millions * MILLION / 10);
  }
}
