package dev.thaw.changelog.tables;

import dev.thaw.base.Amounts;
import dev.thaw.base.Names;
import dev.thaw.base.ThawException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.iceberg.HistoryEntry;
import org.apache.iceberg.Snapshot;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.util.SnapshotUtil;

/** The snapshots of a table, by what people call them. */
record Revisions(String table, TableMetadata metadata) {
  private static final String ID = "-?\\d+";

  Snapshot find(String revision, String branch, Instant now) {
    String text = revision.strip();
    SnapshotRef ref = metadata.ref(text);
    if (ref != null) {
      return metadata.snapshot(ref.snapshotId());
    }
    if (text.matches(ID)) {
      return metadata.snapshots().stream()
          .filter(snapshot -> Long.toString(snapshot.snapshotId()).equals(text))
          .findFirst()
          .orElseThrow(
              () -> absent("snapshot " + text + ": it has expired or never existed", branch));
    }
    Instant time = time(text, now).orElseThrow(() -> unknown(text));
    return at(time, branch)
        .orElseThrow(
            () -> absent("snapshot as old as " + time.truncatedTo(ChronoUnit.MILLIS), branch));
  }

  /** Empty where the table held nothing yet, and no commit since has expired. */
  Optional<Snapshot> start(String revision, String branch, Instant now) {
    String text = revision.strip();
    boolean named = metadata.ref(text) != null || text.matches(ID);
    boolean early = !named && time(text, now).filter(time -> precedesAll(time, branch)).isPresent();
    return early ? Optional.empty() : Optional.of(find(text, branch, now));
  }

  private boolean precedesAll(Instant time, String branch) {
    List<Snapshot> line = ancestors(branch);
    // A table that was replaced starts again with no parent, but not with a new sequence.
    boolean whole =
        line.isEmpty()
            ? metadata.lastSequenceNumber() == 0
            : line.getLast().parentId() == null && line.getLast().sequenceNumber() <= 1;
    return whole && metadata.snapshots().stream().allMatch(each -> timeOf(each).isAfter(time));
  }

  private static Optional<Instant> time(String text, Instant now) {
    String ago =
        text.toLowerCase(Locale.ROOT)
            .replaceFirst("\\s*ago$", "")
            .replaceFirst(
                "(?<![a-z])(?:(s)ec(?:ond)?|(m)in(?:ute)?|(h)our|(d)ay|(w)eek)s?$", "$1$2$3$4$5");
    try {
      if (ago.equals("now")) {
        return Optional.of(now);
      }
      return Optional.of(
          text.contains("-") ? Moments.instant(text) : now.minus(Amounts.duration(ago)));
    } catch (DateTimeException | IllegalArgumentException | ArithmeticException e) {
      return Optional.empty();
    }
  }

  /**
   * Main's log says what readers saw, also where a commit was staged long before it was published,
   * or was rolled back since. Other branches have only the times of their snapshots.
   */
  private Optional<Snapshot> at(Instant time, String branch) {
    if (branch.equals(SnapshotRef.MAIN_BRANCH)) {
      for (HistoryEntry entry : metadata.snapshotLog().reversed()) {
        if (!Instant.ofEpochMilli(entry.timestampMillis()).isAfter(time)) {
          return Optional.ofNullable(metadata.snapshot(entry.snapshotId()));
        }
      }
    }
    return ancestors(branch).stream().filter(each -> !timeOf(each).isAfter(time)).findFirst();
  }

  /** Newest first. */
  private List<Snapshot> ancestors(String branch) {
    SnapshotRef head = metadata.ref(branch);
    if (head == null && !branch.equals(SnapshotRef.MAIN_BRANCH)) {
      throw new ThawException(
          "The table %s has no branch %s. %s"
              .formatted(table, branch, Names.suggest(branch, metadata.refs().keySet())));
    }
    List<Snapshot> ancestors = new ArrayList<>();
    if (head != null) {
      SnapshotUtil.ancestorsOf(head.snapshotId(), metadata::snapshot).forEach(ancestors::add);
    }
    return ancestors;
  }

  private ThawException absent(String what, String branch) {
    String oldest =
        ancestors(branch).stream()
            .min(
                Comparator.comparingLong(Snapshot::sequenceNumber).thenComparing(Revisions::timeOf))
            .map(kept -> "The oldest one kept is " + kept.snapshotId() + ", of " + timeOf(kept))
            .orElse("It has no commits");
    return new ThawException("The table %s has no %s. %s.".formatted(table, what, oldest));
  }

  private ThawException unknown(String text) {
    return new ThawException(
        ("'%s' is not a snapshot id, a time (2027-01-05, 2027-01-05T10:15:30Z, 2h), or a tag or"
                + " branch of %s. %s")
            .formatted(text, table, Names.suggest(text, metadata.refs().keySet())));
  }

  private static Instant timeOf(Snapshot snapshot) {
    return Instant.ofEpochMilli(snapshot.timestampMillis());
  }
}
