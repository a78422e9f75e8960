package dev.thaw.deletes;

import dev.thaw.base.ThawException;
import dev.thaw.deletes.rows.PackedRows;
import java.nio.ByteBuffer;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A hash table from packed keys to the numbers of the delete files that hold them. Thread-safe. */
final class KeyTable implements AutoCloseable {
  /** Told of each delete file that holds a row's key. */
  interface Matches {
    void add(int row, int source);
  }

  // An entry: the next of its bucket, its hash, its source, its key's length, and the key.
  private static final int HASH = 4;
  private static final int SOURCE = 8;
  private static final int LENGTH = 12;
  private static final int KEY = 16;
  private static final int MOST_BYTES = Integer.MAX_VALUE - 8;
  private static final int MOST_FILTER_WORDS = 1 << 20;

  private final MemoryBudget budget;
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private Scratch entries;
  private Scratch buckets;

  /** Two bits for each key. It fits the processor's cache, and turns away most absent keys. */
  private long[] filter = new long[64];

  private int end = Integer.BYTES;
  private int size;
  private boolean closed;

  KeyTable(MemoryBudget budget) {
    this.budget = budget;
    entries = new Scratch(4096, budget);
    buckets = new Scratch(1024, budget);
  }

  static int hash(PackedRows keys, int row) {
    return (int) keys.hash(row);
  }

  void add(PackedRows keys, int source) {
    lock.writeLock().lock();
    try {
      requireOpen();
      makeRoom(end + (long) KEY * keys.size() + keys.start(keys.size()), size + keys.size());
      ByteBuffer bytes = entries.bytes;
      for (int row = 0; row < keys.size(); row++) {
        int length = keys.end(row) - keys.start(row);
        bytes.putInt(end + HASH, hash(keys, row)).putInt(end + SOURCE, source);
        bytes.putInt(end + LENGTH, length).put(end + KEY, keys.data(), keys.start(row), length);
        end = link(end);
      }
      size += keys.size();
    } finally {
      lock.writeLock().unlock();
    }
  }

  void probe(PackedRows keys, Matches matches) {
    lock.readLock().lock();
    try {
      requireOpen();
      long[] words = filter;
      for (int row = 0; row < keys.size(); row++) {
        int hash = hash(keys, row);
        long bits = filterBits(hash);
        if ((words[hash & (words.length - 1)] & bits) == bits) {
          probe(keys, row, hash, matches);
        }
      }
    } finally {
      lock.readLock().unlock();
    }
  }

  private void probe(PackedRows keys, int row, int hash, Matches matches) {
    ByteBuffer bytes = entries.bytes;
    for (int at = buckets.bytes.getInt(bucket(hash)); at != 0; at = bytes.getInt(at)) {
      if (bytes.getInt(at + HASH) == hash && holds(at, keys, row)) {
        matches.add(row, bytes.getInt(at + SOURCE));
      }
    }
  }

  private boolean holds(int entry, PackedRows keys, int row) {
    int length = keys.end(row) - keys.start(row);
    return entries.bytes.getInt(entry + LENGTH) == length
        && entries
            .bytes
            .slice(entry + KEY, length)
            .equals(ByteBuffer.wrap(keys.data(), keys.start(row), length));
  }

  /** Puts an entry at the head of its bucket, and returns where the next entry starts. */
  private int link(int entry) {
    int hash = entries.bytes.getInt(entry + HASH);
    int bucket = bucket(hash);
    entries.bytes.putInt(entry, buckets.bytes.getInt(bucket));
    buckets.bytes.putInt(bucket, entry);
    filter[hash & (filter.length - 1)] |= filterBits(hash);
    return entry + KEY + entries.bytes.getInt(entry + LENGTH);
  }

  private int bucket(int hash) {
    return (hash << 2) & (buckets.bytes.capacity() - 1);
  }

  private static long filterBits(int hash) {
    return (1L << (hash >>> 26)) | (1L << (hash >>> 20));
  }

  private void makeRoom(long bytes, int keys) {
    if (bytes > MOST_BYTES) {
      throw new ThawException(
          "Cannot hold more than 2 GiB of live equality delete keys. Compact the table.");
    }
    if (bytes > entries.bytes.capacity()) {
      Scratch larger = new Scratch((int) Math.min(MOST_BYTES, 2 * bytes), budget);
      larger.bytes.put(0, entries.bytes, 0, end);
      entries.close();
      entries = larger;
    }
    if (keys > buckets.bytes.capacity() / Integer.BYTES) {
      int count = Math.min(1 << 28, 4 * Integer.highestOneBit(keys));
      Scratch more = new Scratch(Integer.BYTES * count, budget);
      buckets.close();
      buckets = more;
      filter = new long[Math.min(MOST_FILTER_WORDS, count / 8)];
      for (int entry = Integer.BYTES; entry < end; ) {
        entry = link(entry);
      }
    }
  }

  private void requireOpen() {
    if (closed) {
      throw new IllegalStateException("The table's files are closed");
    }
  }

  @Override
  public void close() {
    lock.writeLock().lock();
    try {
      if (!closed) {
        closed = true;
        entries.close();
        buckets.close();
      }
    } finally {
      lock.writeLock().unlock();
    }
  }
}
