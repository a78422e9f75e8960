package dev.thaw.shell.changelog;

import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Firehose;
import dev.thaw.shell.Console;
import java.time.Duration;
import java.util.Locale;
import java.util.Map;

/** One line on a terminal that says how far a long run has come. Elsewhere it shows nothing. */
final class Progress implements AutoCloseable {
  private static final Duration QUIET_START = Duration.ofSeconds(1);
  private static final String ERASE = "\r\033[K";

  private final Console console;
  private final boolean sharesScreen;
  private final long started = System.nanoTime();
  private long rows;
  private boolean ended;
  private String drawn = "";

  /** With {@code sharesScreen}, the rows go to the same terminal, and the line makes way. */
  Progress(Console console, boolean sharesScreen) {
    this.console = console;
    this.sharesScreen = sharesScreen;
  }

  /** Counts a batch that is about to be written. */
  void add(Batch batch) {
    rows += batch.entries().size();
    if (sharesScreen) {
      draw("");
    }
  }

  void show(Firehose firehose) {
    if (!console.errIsTerminal() || System.nanoTime() - started < QUIET_START.toNanos()) {
      return;
    }
    Map<String, String> facts = firehose.facts();
    String commits = facts.get("commits");
    String done = facts.get("commits done");
    draw(
        commits == null || done == null ? rows() : done + " of " + commits + " commits, " + rows());
  }

  private String rows() {
    return String.format(Locale.ROOT, "%,d %s", rows, rows == 1 ? "row" : "rows");
  }

  private void draw(String line) {
    if (!line.equals(drawn)) {
      console.err().print(ERASE + line);
      console.err().flush();
      drawn = line;
    }
  }

  void ended() {
    ended = true;
  }

  @Override
  public void close() {
    draw("");
    if (ended && console.errIsTerminal()) {
      double seconds = (System.nanoTime() - started) / 1e9;
      console.err().printf(Locale.ROOT, "%s in %.1f s%n", rows(), seconds);
    }
  }
}
