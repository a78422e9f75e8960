package dev.thaw.itest.bench.changelog;

import dev.thaw.itest.bench.changelog.Shape.Style;
import dev.thaw.itest.tables.Partition;
import dev.thaw.itest.tables.TableWriter;
import dev.thaw.itest.tables.TestTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;

/** Writes the commits of a shape, the same each time, with Iceberg's default writer settings. */
final class History {
  /**
   * So many commits at each end of a history get a metadata file of their own, for a follower to be
   * led through. Those between share one, which saves gigabytes.
   */
  static final int STEPS = 60;

  /** A prime above any row count, so that multiplying by it permutes the rows. */
  private static final long SHUFFLER = 2_654_435_761L;

  private record Place(int file, int position) {}

  private final Shape shape;
  private final TestTable table;
  private final TableWriter writer;
  private final SplittableRandom random = new SplittableRandom(1);
  private final short[] revisions;
  private final List<DataFile> files = new ArrayList<>();
  private final Map<Integer, Place> moved = new HashMap<>();
  private final Map<Integer, BitSet> deleted = new HashMap<>();
  private final Map<String, DeleteFile> vectors = new HashMap<>();

  History(Shape shape, TestTable table) {
    this.shape = shape;
    this.table = table;
    this.writer = table.writer();
    this.revisions = new short[shape.rows()];
  }

  /** Starts with links to the files of {@code load}, or writes them if there are none. */
  void write(List<DataFile> load) throws IOException {
    List<DataFile> first = load.isEmpty() ? writeAllRows(row -> row) : load;
    AppendFiles append = table.iceberg().newAppend();
    for (DataFile file : first) {
      files.add(link(file));
      append.appendFile(files.getLast());
      if (load.isEmpty()) {
        Files.delete(Path.of(file.location()));
      }
    }
    append.commit();

    int early = Math.min(STEPS, shape.commits());
    int late = Math.min(STEPS, shape.commits() - early);
    commit(table.iceberg(), early);
    Transaction between = table.iceberg().newTransaction();
    commit(between.table(), shape.commits() - early - late);
    between.commitTransaction();
    commit(table.iceberg(), late);
  }

  private DataFile link(DataFile file) throws IOException {
    Path data = Files.createDirectories(table.path().resolve("data"));
    Path link = data.resolve("000000-load-%05d.parquet".formatted(files.size()));
    Files.createLink(link, Path.of(file.location()));
    return DataFiles.builder(table.iceberg().spec()).copy(file).withPath(link.toString()).build();
  }

  private void commit(Table target, int count) {
    for (int i = 0; i < count; i++) {
      int[] rows = pick();
      Arrays.stream(rows).forEach(row -> revisions[row]++);
      switch (shape.style()) {
        case COPY_ON_WRITE -> overwrite(target, row -> row);
        case SHUFFLE -> overwrite(target, row -> (int) (row * SHUFFLER % shape.rows()));
        case ERASE -> TableWriter.commit(target.newRowDelta().addDeletes(equalityDeletes(rows)));
        case EQUALITY ->
            TableWriter.commit(
                target.newRowDelta().addDeletes(equalityDeletes(rows)).addRows(data(rows)));
        case POSITION, VECTOR -> updateByPosition(target, rows);
      }
    }
  }

  /** The rows that the next commit updates, ascending. */
  private int[] pick() {
    if (shape.clustered()) {
      int first = random.nextInt(shape.rows() - shape.changes() + 1);
      return IntStream.range(first, first + shape.changes()).toArray();
    }
    BitSet picked = new BitSet();
    for (int left = shape.changes(); left > 0; ) {
      int row = random.nextInt(shape.rows());
      if (!picked.get(row)) {
        picked.set(row);
        left--;
      }
    }
    return picked.stream().toArray();
  }

  private void overwrite(Table target, IntUnaryOperator order) {
    OverwriteFiles overwrite = target.newOverwrite();
    files.forEach(overwrite::deleteFile);
    files.clear();
    files.addAll(writeAllRows(order));
    files.forEach(overwrite::addFile);
    overwrite.commit();
  }

  private void updateByPosition(Table target, int[] rows) {
    Map<Integer, BitSet> hits = new TreeMap<>();
    for (int i = 0; i < rows.length; i++) {
      Place was = moved.put(rows[i], new Place(files.size(), i));
      Place place = was == null ? loadedAt(rows[i]) : was;
      hits.computeIfAbsent(place.file, _ -> new BitSet()).set(place.position);
    }
    RowDelta delta = target.newRowDelta();
    delta.validateFromSnapshot(target.currentSnapshot().snapshotId());
    if (shape.style() == Style.VECTOR) {
      replaceVectors(delta, hits);
    } else {
      hits.forEach((file, positions) -> {
        var inFile = new TreeMap<>(Map.of(files.get(file).location(), toLongs(positions)));
        delta.addDeletes(writer.positionDeletes(Partition.NONE, inFile));
      });
    }
    files.add(data(rows));
    TableWriter.commit(delta.addRows(files.getLast()));
  }

  private void replaceVectors(RowDelta delta, Map<Integer, BitSet> hits) {
    Map<DataFile, long[]> all = new LinkedHashMap<>();
    hits.forEach((file, positions) -> {
      BitSet inFile = deleted.computeIfAbsent(file, _ -> new BitSet());
      inFile.or(positions);
      all.put(files.get(file), toLongs(inFile));
    });
    for (DeleteFile vector : writer.vectors(all)) {
      delta.addDeletes(vector);
      DeleteFile replaced = vectors.put(vector.referencedDataFile(), vector);
      if (replaced != null) {
        delta.removeDeletes(replaced);
      }
    }
  }

  private Place loadedAt(int row) {
    int file = (int) (((row + 1L) * shape.files() - 1) / shape.rows());
    return new Place(file, row - shape.firstRow(file));
  }

  private DeleteFile equalityDeletes(int[] rows) {
    Schema key = table.iceberg().schema().select("id");
    GenericRecord blank = GenericRecord.create(key);
    return writer.equalityDeletes(
        Partition.NONE, key, lazily(rows.length, i -> blank.copy("id", row(rows[i]).get(0))));
  }

  private List<DataFile> writeAllRows(IntUnaryOperator order) {
    return IntStream.range(0, shape.files())
        .parallel()
        .mapToObj(file -> {
          int first = shape.firstRow(file);
          int count = shape.firstRow(file + 1) - first;
          return writer.data(Partition.NONE, lazily(count, i -> row(order.applyAsInt(first + i))));
        })
        .toList();
  }

  private DataFile data(int[] rows) {
    return writer.data(Partition.NONE, lazily(rows.length, i -> row(rows[i])));
  }

  private Record row(int number) {
    return shape.columns().row(number, revisions[number]);
  }

  private static Iterable<Record> lazily(int count, IntFunction<Record> row) {
    return () -> IntStream.range(0, count).mapToObj(row).iterator();
  }

  private static long[] toLongs(BitSet bits) {
    return bits.stream().asLongStream().toArray();
  }
}
