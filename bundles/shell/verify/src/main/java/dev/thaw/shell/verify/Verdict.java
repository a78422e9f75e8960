package dev.thaw.shell.verify;

import dev.thaw.shell.Tally.Seen;
import java.util.ArrayList;
import java.util.List;

/** Whether the changelog of one commit is exactly the difference of two scans. */
final class Verdict {
  private static final int MOST_EXAMPLES = 10;

  private final long snapshotId;
  private final List<String> examples = new ArrayList<>();
  private long rows;
  private long inserts;
  private long deletes;
  private long differences;

  Verdict(long snapshotId) {
    this.snapshotId = snapshotId;
  }

  /** A row that is both deleted and inserted is a difference too, although the two cancel. */
  void judge(String row, Seen seen) {
    long gained = Math.max(0, seen.after() - seen.before());
    long lost = Math.max(0, seen.before() - seen.after());
    rows += seen.after();
    inserts += gained;
    deletes += lost;
    if (seen.inserted() != gained || seen.deleted() != lost) {
      differ(
          "scans +%d -%d, changelog +%d -%d: %s"
              .formatted(gained, lost, seen.inserted(), seen.deleted(), row));
    }
  }

  void differ(String example) {
    if (differences++ < MOST_EXAMPLES) {
      examples.add(example);
    }
  }

  boolean agrees() {
    return differences == 0;
  }

  /** A line for the commit, and one for each example. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add(
        "%-7s snapshot %d: +%d -%d, %s"
            .formatted(
                agrees() ? "ok" : "DIFFERS", snapshotId, inserts, deletes, count(rows, "row")));
    examples.forEach(example -> lines.add("  " + example));
    if (differences > examples.size()) {
      lines.add("  and " + (differences - examples.size()) + " more");
    }
    return lines;
  }

  static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
