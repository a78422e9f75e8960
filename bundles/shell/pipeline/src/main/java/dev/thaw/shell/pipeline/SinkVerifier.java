package dev.thaw.shell.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.thaw.firehose.Row;
import dev.thaw.format.Json;
import dev.thaw.pipeline.Pipelines;
import dev.thaw.shell.Console;
import dev.thaw.shell.Failures;
import dev.thaw.shell.Tally;
import dev.thaw.shell.Verifier;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.osgi.service.component.annotations.Activate;
import org.osgi.service.component.annotations.Component;
import org.osgi.service.component.annotations.Reference;

/** {@code thaw verify FILE.cfg}: a sink's table against the source at the sink's checkpoint. */
@Component
public final class SinkVerifier implements Verifier {
  private static final int MOST_EXAMPLES = 10;

  private final Pipelines pipelines;

  @Activate
  public SinkVerifier(@Reference Pipelines pipelines) {
    this.pipelines = pipelines;
  }

  @Override
  public boolean accepts(Path file) {
    return file.toString().endsWith(".cfg");
  }

  @Override
  public boolean verify(Path file, Console console) throws IOException, InterruptedException {
    Differences found = new Differences();
    String checkpoint;
    try (Tally tally = new Tally(Runtime.getRuntime().maxMemory() / 4)) {
      checkpoint =
          pipelines.audit(
              ConfigFile.read(file.toAbsolutePath().normalize()),
              counter(tally, Tally.Place.BEFORE),
              counter(tally, Tally.Place.AFTER));
      tally.drain((row, seen) -> found.judge(row, seen.before(), seen.after()));
    }
    for (String line : found.report(checkpoint)) {
      console.out().write((Failures.harmless(line) + "\n").getBytes(UTF_8));
    }
    return found.examples.isEmpty();
  }

  private static Consumer<Row> counter(Tally tally, Tally.Place place) {
    return row -> {
      try {
        tally.add(Json.of(row), place);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private static final class Differences {
    final List<String> examples = new ArrayList<>();
    long rows;
    long missing;
    long extra;

    void judge(String row, long expected, long stored) {
      rows += expected;
      missing += Math.max(0, expected - stored);
      extra += Math.max(0, stored - expected);
      if (expected != stored && examples.size() < MOST_EXAMPLES) {
        examples.add((expected > stored ? "  missing: " : "  extra: ") + row);
      }
    }

    List<String> report(String checkpoint) {
      String all = Reports.count(rows, "row");
      List<String> lines = new ArrayList<>(examples);
      lines.addFirst(
          examples.isEmpty()
              ? "ok      %s: the sink holds exactly its %s.".formatted(checkpoint, all)
              : "DIFFERS %s: of its %s the sink lacks %d, and has %d more."
                  .formatted(checkpoint, all, missing, extra));
      return lines;
    }
  }
}
