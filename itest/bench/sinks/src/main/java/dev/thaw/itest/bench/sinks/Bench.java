package dev.thaw.itest.bench.sinks;

import java.util.List;

/** Runs the parts that are named, or all. */
public final class Bench {
  private Bench() {}

  public static void main(String[] arguments) throws Exception {
    for (String part : arguments.length == 0 ? List.of("postgres", "kafka") : List.of(arguments)) {
      switch (part) {
        case "postgres" -> PostgresBench.run();
        case "kafka" -> KafkaBench.run();
        default -> {
          System.err.println("There is no part " + part + ". Known: postgres, kafka.");
          System.exit(2);
        }
      }
    }
  }
}
