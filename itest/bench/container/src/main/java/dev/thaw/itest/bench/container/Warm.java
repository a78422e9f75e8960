package dev.thaw.itest.bench.container;

import dev.thaw.base.Settings;
import dev.thaw.changelog.Changelogs;
import dev.thaw.firehose.Firehose;
import java.io.IOException;
import java.util.Arrays;
import java.util.Map;
import java.util.ServiceLoader;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** Reads a changelog again and again: as a program, or as the Gogo command {@code bench:warm}. */
@Component(
    service = Object.class,
    property = {"osgi.command.scope=bench", "osgi.command.function=warm"})
public final class Warm {
  private static final int WARM_UP = 5;
  private static final int TIMED = 9;

  private final Changelogs changelogs;

  @Activate
  public Warm(@Reference Changelogs changelogs) {
    this.changelogs = changelogs;
  }

  public static void main(String[] arguments) throws IOException {
    Warm bench = new Warm(ServiceLoader.load(Changelogs.class).findFirst().orElseThrow());
    System.out.println(bench.warm(arguments[0], arguments[1]));
  }

  public String warm(String table, String from) throws IOException {
    Settings settings = Settings.of(Map.of("table", table, "from", from));
    double[] seconds = new double[TIMED];
    long rows = 0;
    for (int round = -WARM_UP; round < TIMED; round++) {
      long start = System.nanoTime();
      rows = count(settings);
      seconds[Math.max(round, 0)] = (System.nanoTime() - start) / 1e9;
    }
    Arrays.sort(seconds);
    return "%,d changes; median %.3f s, best %.3f s"
        .formatted(rows, seconds[TIMED / 2], seconds[0]);
  }

  private long count(Settings settings) throws IOException {
    long rows = 0;
    try (Firehose changes = changelogs.open(settings, null)) {
      while (changes.hasMore()) {
        rows += changes.nextRow() == null ? 0 : 1;
      }
    }
    return rows;
  }
}
