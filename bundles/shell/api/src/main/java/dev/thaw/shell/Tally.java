package dev.thaw.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Counts exactly how often each row occurs in each of four places. Past its budget it deals the
 * rows by hash into temporary files, and counts those one at a time. For one thread at a time.
 */
public final class Tally implements Closeable {
  /** Where a row was seen. */
  public enum Place {
    BEFORE,
    AFTER,
    INSERTED,
    DELETED
  }

  /** How often one row was seen. */
  public record Seen(long before, long after, long inserted, long deleted) {
    private static final Seen[] ONCE = {
      new Seen(1, 0, 0, 0), new Seen(0, 1, 0, 0), new Seen(0, 0, 1, 0), new Seen(0, 0, 0, 1)
    };

    private Seen plus(Seen other) {
      return new Seen(
          before + other.before,
          after + other.after,
          inserted + other.inserted,
          deleted + other.deleted);
    }
  }

  public interface Visitor {
    void visit(String row, Seen seen) throws IOException;
  }

  private static final int BITS = 5;
  private static final int ENTRY_BYTES = 140;

  private final long budget;
  private final int depth;
  private final List<Pile> piles = new ArrayList<>();
  private Map<String, Seen> rows = new HashMap<>();
  private long bytes;

  public Tally(long budget) {
    this(budget, 0);
  }

  private Tally(long budget, int depth) {
    this.budget = budget;
    this.depth = depth;
  }

  @SuppressWarnings("EnumOrdinal")
  public void add(String row, Place place) throws IOException {
    add(row, Seen.ONCE[place.ordinal()]);
  }

  public void add(String row, Seen seen) throws IOException {
    if (!piles.isEmpty()) {
      deal(row, seen);
      return;
    }
    int distinct = rows.size();
    rows.merge(row, seen, Seen::plus);
    bytes += (rows.size() - distinct) * (ENTRY_BYTES + 2L * row.length());
    if (bytes > budget && (depth + 1) * BITS <= Integer.SIZE) {
      while (piles.size() < 1 << BITS) {
        piles.add(new Pile());
      }
      visitHeld(this::deal);
    }
  }

  /** Gives each distinct row once, in no order, and forgets it. */
  public void drain(Visitor visitor) throws IOException {
    visitHeld(visitor);
    for (Pile pile : piles) {
      try (Tally part = new Tally(budget, depth + 1)) {
        pile.drain(part::add);
        part.drain(visitor);
      }
    }
  }

  private void visitHeld(Visitor visitor) throws IOException {
    if (Thread.currentThread().isInterrupted()) {
      throw new InterruptedIOException();
    }
    for (Map.Entry<String, Seen> entry : rows.entrySet()) {
      visitor.visit(entry.getKey(), entry.getValue());
    }
    rows = new HashMap<>();
  }

  /** Each depth takes other bits of the mixed hash, from the top. */
  private void deal(String row, Seen seen) throws IOException {
    int mixed = row.hashCode() * 0x9E3779B9;
    piles.get(mixed << (depth * BITS) >>> (Integer.SIZE - BITS)).write(row, seen);
  }

  @Override
  public void close() throws IOException {
    for (Pile pile : piles) {
      pile.file.close();
    }
  }

  /** A file that only its owner can read, and that goes with its channel or the process. */
  private static final class Pile {
    private final FileChannel file;
    private final DataOutputStream out;
    private long count;

    Pile() throws IOException {
      file =
          FileChannel.open(
              Files.createTempFile("thaw-verify", null),
              StandardOpenOption.READ,
              StandardOpenOption.WRITE,
              StandardOpenOption.DELETE_ON_CLOSE);
      out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(file), 1 << 15));
    }

    void write(String row, Seen seen) throws IOException {
      byte[] text = row.getBytes(UTF_8);
      out.writeInt(text.length);
      out.write(text);
      out.writeLong(seen.before);
      out.writeLong(seen.after);
      out.writeLong(seen.inserted);
      out.writeLong(seen.deleted);
      count++;
    }

    void drain(Visitor visitor) throws IOException {
      out.flush();
      var buffered = new BufferedInputStream(Channels.newInputStream(file.position(0)), 1 << 16);
      try (DataInputStream in = new DataInputStream(buffered)) {
        for (; count > 0; count--) {
          String row = new String(in.readNBytes(in.readInt()), UTF_8);
          visitor.visit(row, new Seen(in.readLong(), in.readLong(), in.readLong(), in.readLong()));
        }
      }
    }
  }
}
