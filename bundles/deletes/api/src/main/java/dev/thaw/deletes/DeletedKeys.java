package dev.thaw.deletes;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.Schema;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * The keys of the equality delete files that match on one set of columns, in one hash table. A data
 * file is probed once, however many delete files there are. Thread-safe.
 */
public final class DeletedKeys {
  /** Past this many keys, scanning a data file is as quick as looking each one up. */
  private static final int MOST_LOOKED_UP = 20_000;

  private static final int MOST_RANGES = 32;

  /** A loaded delete file: its number, its count of keys and, if they are few, their hashes. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Loaded(int number, long keys, int @Nullable [] hashes) {}

  private final TableFiles table;
  private final Schema key;
  private final MemoryBudget budget;
  private final KeyTable keys;
  private final Map<FileId, Once<Loaded>> loaded = new ConcurrentHashMap<>();
  private final Map<Integer, FileId> numbered = new ConcurrentHashMap<>();
  private final Map<FileId, KeyIndex> learnt = new ConcurrentHashMap<>();
  private final AtomicInteger numbers = new AtomicInteger();
  private final AtomicLong liveKeys = new AtomicLong();
  private long deadKeys;

  DeletedKeys(TableFiles table, Schema key, MemoryBudget budget) {
    this.table = table;
    this.key = key;
    this.budget = budget;
    this.keys = new KeyTable(budget);
  }

  /** False if the bounds in their manifests show that two files share no key. */
  public boolean mayMatch(DeleteFile delete, DataFile file) {
    return KeyBounds.overlap(key, delete, file);
  }

  public boolean isLoaded(FileId delete) {
    Once<Loaded> once = loaded.get(delete);
    return once != null && once.known() != null;
  }

  /** Reads a delete file's keys, unless that has been done. */
  public void load(RowSource source, DeleteFile delete) {
    var _ = loaded(source, delete);
  }

  /**
   * Reads a data file's keys and remembers their hashes, if the budget has room. It pays where
   * commit after commit deletes random keys, which no bounds rule out.
   */
  public void learn(RowSource source, DataFile file) {
    FileId id = FileId.of(file);
    RoaringBitmap all = TableFiles.allRows(file);
    long bytes = Long.BYTES * file.recordCount();
    if (learnt.containsKey(id) || !budget.tryKeep(bytes)) {
      return;
    }
    boolean kept = false;
    try (RowCursor cursor = source.rows(table, file, key, all)) {
      KeyIndex index = new KeyIndex(all.getCardinality());
      for (RowsAt batch; (batch = cursor.next()) != null; ) {
        index.add(batch);
      }
      index.seal();
      kept = learnt.putIfAbsent(id, index) == null;
    } finally {
      budget.release(kept ? 0 : bytes);
    }
  }

  /** The positions at which a file may hold a key of these delete files, as a new bitmap. */
  public RoaringBitmap candidates(RowSource source, DataFile file, List<DeleteFile> deletes) {
    RoaringBitmap candidates = new RoaringBitmap();
    KeyIndex index = learnt.get(FileId.of(file));
    if (index != null
        && deletes.stream().mapToLong(DeleteFile::recordCount).sum() <= MOST_LOOKED_UP) {
      for (DeleteFile delete : deletes) {
        int[] hashes = loaded(source, delete).hashes();
        if (hashes != null) {
          index.find(hashes, candidates);
        }
      }
      return candidates;
    }
    if (deletes.size() > MOST_RANGES || TableFiles.isOneRowGroup(file)) {
      return TableFiles.allRows(file);
    }
    Expression filter =
        deletes.stream()
            .map(delete -> KeyBounds.filter(key, delete))
            .reduce(Expressions.alwaysFalse(), Expressions::or);
    source.rowGroups(table, file, key, filter).forEach(candidates::or);
    return candidates;
  }

  /** Which of {@code positions} hold a key of each loaded delete file that {@code applies}. */
  public Map<FileId, RoaringBitmap> match(
      RowSource source, DataFile file, RoaringBitmap positions, Predicate<FileId> applies) {
    Map<Integer, RoaringBitmap> byNumber = new HashMap<>();
    if (!positions.isEmpty()) {
      try (RowCursor cursor = source.rows(table, file, key, positions)) {
        for (RowsAt batch; (batch = cursor.next()) != null; ) {
          int[] at = batch.positions();
          keys.probe(
              batch.rows(),
              (row, number) ->
                  byNumber.computeIfAbsent(number, _ -> new RoaringBitmap()).add(at[row]));
        }
      }
    }
    Map<FileId, RoaringBitmap> matches = new HashMap<>();
    byNumber.forEach((number, hits) -> {
      FileId delete = numbered.get(number);
      if (delete != null && applies.test(delete)) {
        matches.put(delete, hits);
      }
    });
    return matches;
  }

  private Loaded loaded(RowSource source, DeleteFile delete) {
    return loaded
        .computeIfAbsent(FileId.of(delete), _ -> new Once<>())
        .get(() -> read(source, delete));
  }

  private Loaded read(RowSource source, DeleteFile delete) {
    int number = numbers.getAndIncrement();
    RoaringBitmap all = TableFiles.allRows(delete);
    int[] hashes = delete.recordCount() <= MOST_LOOKED_UP ? new int[all.getCardinality()] : null;
    try (RowCursor cursor = source.rows(table, delete, key, all)) {
      for (RowsAt batch; (batch = cursor.next()) != null; ) {
        keys.add(batch.rows(), number);
        for (int row = 0; hashes != null && row < batch.size(); row++) {
          hashes[batch.positions()[row]] = KeyTable.hash(batch.rows(), row);
        }
      }
    }
    numbered.put(number, FileId.of(delete));
    liveKeys.addAndGet(delete.recordCount());
    return new Loaded(number, delete.recordCount(), hashes);
  }

  /** Returns true, having closed itself, once most of its keys belong to files that are gone. */
  boolean forget(Collection<FileId> gone) {
    for (FileId id : gone) {
      KeyIndex index = learnt.remove(id);
      budget.release(index == null ? 0 : index.bytes());
      Once<Loaded> once = loaded.remove(id);
      Loaded file = once == null ? null : once.known();
      if (file != null) {
        numbered.remove(file.number());
        liveKeys.addAndGet(-file.keys());
        deadKeys += file.keys();
      }
    }
    if (deadKeys <= liveKeys.get()) {
      return false;
    }
    close();
    return true;
  }

  void close() {
    keys.close();
    learnt.values().forEach(index -> budget.release(index.bytes()));
    learnt.clear();
  }
}
