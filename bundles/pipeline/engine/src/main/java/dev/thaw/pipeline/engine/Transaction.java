package dev.thaw.pipeline.engine;

import dev.thaw.base.ThawException;
import dev.thaw.firehose.Batch;
import dev.thaw.firehose.Commit;
import dev.thaw.firehose.Entry;
import dev.thaw.pipeline.OutageException;
import dev.thaw.pipeline.Outcome;
import dev.thaw.pipeline.RejectedException;
import dev.thaw.pipeline.Sink;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The parcels between two checkpoints: their rows go to the sink, their letters to the file. */
final class Transaction {
  private final Sink sink;
  private final @Nullable DeadLetters deadLetters;
  private final long began = System.nanoTime();
  private Checkpoint reached;
  private Instant time = Instant.now();
  private boolean mayEnd = true;
  private long written;
  private long dropped;
  private long letters;

  Transaction(Sink sink, @Nullable DeadLetters deadLetters, Checkpoint from) {
    this.sink = sink;
    this.deadLetters = deadLetters;
    this.reached = from;
  }

  /** Adds a parcel. A rejection that comes out of here is a late one. */
  void add(Parcel parcel) throws OutageException, RejectedException {
    Deque<Parcel> pieces = new ArrayDeque<>(List.of(parcel));
    while (!pieces.isEmpty()) {
      Parcel piece = pieces.pop();
      setAside(piece.letters());
      try {
        sink.write(piece.batch(), piece.added());
        written += piece.batch().entries().size();
      } catch (RejectedException rejection) {
        if (rejection.lateCulprit().isPresent()) {
          throw rejection;
        }
        around(piece, rejection).reversed().forEach(pieces::push);
      }
    }
    Batch batch = parcel.batch();
    dropped += parcel.dropped();
    reached = reached.after(batch, parcel.place());
    time = parcel.time();
    mayEnd = mayEndAfter(batch, sink);
  }

  static boolean mayEndAfter(Batch batch, Sink sink) {
    Commit commit = batch.commit();
    return batch.endsCommit() || !sink.wholeCommits() || (commit != null && commit.firstLoad());
  }

  boolean mayEnd() {
    return mayEnd;
  }

  boolean isOlderThan(Duration age) {
    return System.nanoTime() - began >= age.toNanos();
  }

  /** Where the source stands after the parcels so far. */
  Checkpoint reached() {
    return reached;
  }

  Checkpoint commit(Monitor monitor) throws OutageException, RejectedException {
    Checkpoint checkpoint =
        reached.sealed(deadLetters == null ? Optional.empty() : deadLetters.prepare());
    Monitor.Stored stored = new Monitor.Stored(checkpoint, time, written, dropped, letters);
    monitor.committing(stored);
    sink.commit(checkpoint.text());
    if (deadLetters != null) {
      deadLetters.commit();
    }
    monitor.stands(checkpoint);
    return checkpoint;
  }

  private void setAside(List<Letter> bad) throws OutageException {
    for (Letter letter : bad) {
      if (deadLetters == null) {
        throw new Letter.Undeliverable(letter);
      }
      deadLetters.add(letter);
      letters++;
    }
  }

  /** What to write instead of a rejected piece: its halves, or the rows around the culprit. */
  private static List<Parcel> around(Parcel piece, RejectedException rejection) {
    List<Entry> rows = piece.batch().entries();
    int size = rows.size();
    int middle = Parcel.endsUpdate(rows, size / 2) ? size / 2 + 1 : size / 2;
    if (rejection.index().isEmpty() && middle > 0 && middle < size) {
      return List.of(piece.slice(0, middle), piece.slice(middle, size));
    }
    // Of an update, the new row is the likelier; the old one is then tried as a delete.
    int culprit = rejection.index().orElse(size - 1);
    String reason = String.valueOf(rejection.getMessage());
    if (culprit < 0 || culprit >= size) {
      throw new ThawException("The sink rejected a batch: " + reason);
    }
    int from = Parcel.endsUpdate(rows, culprit) ? culprit - 1 : culprit;
    int to = Parcel.endsUpdate(rows, culprit + 1) ? culprit + 2 : culprit + 1;
    Parcel change =
        piece
            .slice(from, to)
            .sift(
                "sink",
                piece.batch().schema(),
                i ->
                    from + i == culprit
                        ? new Outcome.Reject(reason)
                        : Parcel.asItIs(rows.get(from + i)));
    return to == size
        ? List.of(piece.slice(0, from), change)
        : List.of(piece.slice(0, from), change, piece.slice(to, size));
  }
}
