package dev.thaw.firehose.files;

import com.github.luben.zstd.ZstdIOException;
import dev.thaw.firehose.Position;
import dev.thaw.firehose.Supply;
import dev.thaw.firehose.records.BatchBuilder;
import dev.thaw.firehose.records.JsonRows;
import java.io.EOFException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;

/** Reads files one after another and, to follow them, again and again. */
final class FileSupply implements Supply, FileTracker.Departures {
  /** The followed files that stay open, so that they can be read to the end when deleted. */
  private static final int MOST_OPEN = 64;

  private static final int LEAST_BATCH_BYTES = 1 << 17;

  /** A position names every file, so batches grow with it to keep its cost a small share. */
  private static final int BYTES_FOR_EACH_POSITION_CHAR = 32;

  private static final Duration LONGEST_PAUSE_IN_WRITING = Duration.ofMinutes(1);

  private final FileOptions options;
  private final FileListing listing;
  private final FileTracker tracker;
  private final JsonRows json;
  private final BatchBuilder batch = new BatchBuilder();
  private final SequencedSet<TrackedFile> recent = new LinkedHashSet<>();
  private Outlet outlet = _ -> {};
  private Position sent;
  private volatile Map<String, String> facts = Map.of();

  /** Refuses marks that no longer fit their files, and a path at which there is nothing to read. */
  FileSupply(FileOptions options, FileListing listing, List<Mark> marks) throws IOException {
    this.options = options;
    this.listing = listing;
    this.json = new JsonRows(options.types(), options.limits());
    this.tracker = new FileTracker(options, listing, marks);
    this.sent = tracker.position();
    tracker.refresh(this);
    if (tracker.files().isEmpty()) {
      if (!options.follow() && marks.isEmpty()) {
        throw listing.nothingFound();
      }
      facts = Map.of("waiting for", "a file at " + listing.path());
    }
  }

  @Override
  public Map<String, String> facts() {
    return facts;
  }

  @Override
  public void run(Outlet to) throws IOException, InterruptedException {
    outlet = to;
    try {
      readAll();
      while (options.follow()) {
        Thread.sleep(Math.max(1, options.poll().toMillis()));
        tracker.refresh(this);
        readAll();
      }
    } finally {
      for (TrackedFile file : recent) {
        file.close();
      }
      send(); // The rows before a failure.
    }
  }

  @Override
  public void drain(TrackedFile file, OpenFile open) throws IOException {
    read(file, open, true);
  }

  @Override
  public void abandon(TrackedFile file, OpenFile open) {
    open.abandon(batch, listing.name(file.path()));
  }

  private void readAll() throws IOException {
    for (TrackedFile file : tracker.files()) {
      if (file.mayHaveMore()) {
        try {
          visit(file);
        } catch (IOException e) {
          recover(file, e);
        }
      }
    }
    send();
  }

  private void visit(TrackedFile file) throws IOException {
    boolean settled = options.settle().isPositive() && file.latest.isUnchangedFor(options.settle());
    boolean mayGrow = options.follow() && !settled;
    if (mayGrow && file.latest.size() < Content.SIGNATURE) {
      return;
    }
    recent.addLast(file);
    if (recent.size() > MOST_OPEN) {
      recent.removeFirst().close();
    }
    OpenFile open = file.open(options, json);
    read(file, open, mayGrow);
    if (!options.follow() || open.isCompressed()) {
      file.close();
    }
  }

  private void read(TrackedFile file, OpenFile open, boolean mayGrow) throws IOException {
    String name = listing.name(file.path());
    for (boolean more = true; more; ) {
      boolean done = false;
      try {
        more = open.read(batch, name, mayGrow);
        done = !more && !open.hasUnfinishedRecord();
      } finally {
        file.advance(open.progress(), done);
        describe(open, name, !more && !done);
      }
      long positionCost = (long) BYTES_FOR_EACH_POSITION_CHAR * sent.text().length();
      if (batch.bytes() >= Math.max(LEAST_BATCH_BYTES, positionCost)) {
        send();
      }
    }
  }

  /** A followed file may be cut, renamed or still half compressed. The next look sorts that out. */
  private void recover(TrackedFile file, IOException failure) throws IOException {
    boolean moved = failure instanceof ChangedException || failure instanceof NoSuchFileException;
    boolean unfinished =
        (failure instanceof EOFException || failure instanceof ZstdIOException)
            && !file.latest.isUnchangedFor(LONGEST_PAUSE_IN_WRITING);
    if (!options.follow() || !(moved || unfinished)) {
      throw file.unreadable(failure);
    }
    file.suspect = moved;
    if (unfinished) {
      file.close();
    }
  }

  private void send() throws InterruptedIOException {
    Position position = tracker.position();
    try {
      if (!batch.isEmpty() || !position.equals(sent)) {
        sent = position;
        outlet.put(batch.build(position));
      }
    } catch (InterruptedException _) {
      throw new InterruptedIOException("The firehose is closed");
    }
  }

  private void describe(OpenFile open, String name, boolean awaitsRecord) {
    Map<String, String> found = new LinkedHashMap<>();
    if (tracker.files().size() > 1) {
      found.put("files", String.valueOf(tracker.files().size()));
    }
    found.put("file", name);
    found.putAll(open.facts());
    if (awaitsRecord) {
      found.put("waiting for", "the rest of the record on line " + open.progress().line());
    }
    facts = Collections.unmodifiableMap(found);
  }
}
