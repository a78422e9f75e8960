package dev.thaw.shell.firehose;

import dev.thaw.firehose.BadRecord;
import dev.thaw.firehose.Firehose;
import dev.thaw.firehose.RowWithRaw;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.stream.Collectors;

/** Shows records until there are enough, or the source ends, fails or stays quiet. */
final class Sampler {
  private static final Duration TICK = Duration.ofMillis(250);

  private final Firehose firehose;
  private final View view;
  private final long limit;
  private final Duration patience;
  private long rows;
  private long bad;
  private boolean gaveUp;

  Sampler(Firehose firehose, View view, long limit, Duration patience) {
    this.firehose = firehose;
    this.view = view;
    this.limit = limit;
    this.patience = patience;
  }

  void run() throws IOException, InterruptedException {
    Thread watch = Thread.ofVirtual().name("thaw-sample").start(this::watch);
    try {
      while (shown() < limit && firehose.hasMore()) {
        show(firehose.nextRowWithRaw());
      }
    } finally {
      synchronized (this) {
        watch.interrupt();
        view.flush();
      }
    }
    watch.join();
    String detected =
        firehose.facts().entrySet().stream()
            .map(fact -> fact.getKey() + ": " + fact.getValue())
            .collect(Collectors.joining("; "));
    view.finish(summary(), detected);
  }

  private synchronized void show(RowWithRaw record) throws IOException {
    view.add(record);
    if (record.entry() instanceof BadRecord) {
      bad++;
    } else {
      rows++;
    }
  }

  private synchronized long shown() {
    return rows + bad;
  }

  /** Shows what has come whenever the source pauses, and ends the wait by closing it. */
  private void watch() {
    try {
      long seen = -1;
      for (long since = System.nanoTime(); !hasWaitedOut(seen, since); Thread.sleep(TICK)) {
        if (shown() != seen) {
          seen = shown();
          since = System.nanoTime();
        }
      }
    } catch (InterruptedException _) {
      return;
    } catch (IOException _) {
      // The reader of the output has gone, as the sampling thread will find.
    }
    firehose.close();
  }

  private synchronized boolean hasWaitedOut(long seen, long since) throws IOException {
    if (shown() == seen) {
      gaveUp = patience.isPositive() && System.nanoTime() - since >= patience.toNanos();
      view.flush();
    }
    return gaveUp;
  }

  private synchronized String summary() {
    String counts = count(rows, "row") + ", " + count(bad, "bad record") + ".";
    if (gaveUp) {
      String seconds =
          BigDecimal.valueOf(patience.toMillis(), 3).stripTrailingZeros().toPlainString();
      return counts + " Stopped after " + seconds + "s with nothing new; --wait allows longer.";
    }
    return shown() == limit
        ? counts + " Stopped at the limit; --limit 0 reads everything."
        : counts;
  }

  private static String count(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }
}
