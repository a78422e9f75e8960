package dev.thaw.itest.bench.changelog;

import dev.thaw.itest.bench.changelog.Scenario.Measure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command line. */
@Command(
    name = "itest/bench/changelog/run",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Makes large tables, and prints Thaw beside Beam's DeleteReader on them.")
public final class Bench implements Callable<Integer> {
  private enum Run {
    BOTH,
    THAW,
    PEER,
    NONE
  }

  @Parameters(
      paramLabel = "SCENARIO",
      completionCandidates = Names.class,
      description = "Groups, or the scenarios that follow each: ${COMPLETION-CANDIDATES}.")
  private List<String> names = List.of("headline");

  @Option(names = "--data", description = "Where tables are kept from run to run.")
  private Path data = Path.of(System.getProperty("thaw.root", "."), "target", "bench-tables");

  @Option(names = "--scale", description = "A factor on the number of rows.")
  private double scale = 1;

  @Option(names = "--run", description = "both, thaw, peer, or none to only make the tables.")
  private Run run = Run.BOTH;

  @Option(names = "--measure", split = ",", description = "Parts of the headline scenarios.")
  private List<Measure> measures = List.of(Measure.values());

  @Option(names = "--rounds", description = "The most rounds to take a median of.")
  private int rounds = 5;

  @Option(names = "--warm-up", description = "Seconds of running before a side is timed.")
  private double warmUp = 4;

  public static void main(String[] args) {
    System.exit(
        new CommandLine(new Bench()).setCaseInsensitiveEnumValuesAllowed(true).execute(args));
  }

  @Override
  public Integer call() throws Exception {
    List<Scenario> chosen = new ArrayList<>();
    for (String name : names) {
      if (!chosen.addAll(
          Scenario.all(measures).stream()
              .filter(scenario -> scenario.name().equals(name) || scenario.group().equals(name))
              .toList())) {
        System.err.println("There is no scenario " + name + ". --help lists them.");
        return 2;
      }
    }
    Race race = new Race(new Stopwatch(rounds, warmUp), run != Run.PEER, run != Run.THAW);
    Report.heading();
    for (Scenario scenario : chosen) {
      List<BenchTable> tables = new ArrayList<>();
      for (Shape shape : scenario.shapes()) {
        tables.add(BenchTable.of(shape.scaled(scale), data));
      }
      if (run != Run.NONE) {
        scenario.steps().run(race, tables);
      }
    }
    return 0;
  }

  private static final class Names implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Scenario.all(List.of()).stream()
          .flatMap(scenario -> Stream.of(scenario.group(), scenario.name()))
          .distinct()
          .iterator();
    }
  }
}
