package dev.thaw.deletes;

import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.FileContent;
import org.roaringbitmap.RoaringBitmap;

/** A table's equality deletes, kept apart by the columns that they match on. Thread-safe. */
public final class EqualityDeletes {
  private final TableFiles table;
  private final MemoryBudget budget;
  private final Map<List<Integer>, DeletedKeys> byColumns = new ConcurrentHashMap<>();

  EqualityDeletes(TableFiles table, MemoryBudget budget) {
    this.table = table;
    this.budget = budget;
  }

  /** The keys of every delete file that matches on the same columns as this one. */
  public DeletedKeys keysLike(DeleteFile delete) {
    return byColumns.computeIfAbsent(
        delete.equalityFieldIds(), ids -> new DeletedKeys(table, table.fields(ids), budget));
  }

  /** What the equality deletes among {@code deletes} remove from a file, as a new bitmap. */
  public RoaringBitmap union(RowSource source, DataFile file, List<DeleteFile> deletes) {
    RoaringBitmap union = new RoaringBitmap();
    deletes.stream()
        .filter(delete -> delete.content() == FileContent.EQUALITY_DELETES)
        .filter(delete -> keysLike(delete).mayMatch(delete, file))
        .collect(Collectors.groupingBy(this::keysLike))
        .forEach((keys, files) -> {
          files.forEach(delete -> keys.load(source, delete));
          Set<FileId> wanted = files.stream().map(FileId::of).collect(Collectors.toSet());
          RoaringBitmap candidates = keys.candidates(source, file, files);
          keys.match(source, file, candidates, wanted::contains).values().forEach(union::or);
        });
    return union;
  }

  /** Lets go of data and delete files that have left the table. Nothing may be reading. */
  public void forget(Collection<FileId> gone) {
    byColumns.values().removeIf(keys -> keys.forget(gone));
  }

  void close() {
    byColumns.values().forEach(DeletedKeys::close);
    byColumns.clear();
  }
}
