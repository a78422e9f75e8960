package dev.thaw.itest.tables;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.thaw.itest.tables.Model.LiveFiles;
import dev.thaw.itest.tables.Model.Stored;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.OverwriteFiles;
import org.apache.iceberg.RewriteFiles;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.TableUtil;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.util.ContentFileUtil;
import org.jspecify.annotations.Nullable;

/** One commit in the making. Its conditions see rows in the table's current schema. */
public final class Change {
  private final Table table;
  private final TableWriter writer;
  private final Model model;
  private final LiveFiles base;
  private final List<DataFile> addedData = new ArrayList<>();
  private final List<DataFile> removedData = new ArrayList<>();
  private final List<DeleteFile> addedDeletes = new ArrayList<>();
  private final List<DeleteFile> removedDeletes = new ArrayList<>();

  Change(Table table, TableWriter writer, Model model, LiveFiles base) {
    this.table = table;
    this.writer = writer;
    this.model = model;
    this.base = base;
  }

  /** Adds one data file for each partition that the rows fall in. */
  public Change insert(List<Record> rows) {
    rows.stream()
        .map(row -> Values.project(row, table.schema().asStruct()))
        .collect(groupingBy(row -> Partition.of(row, table), LinkedHashMap::new, toList()))
        .forEach((partition, content) -> {
          DataFile file = writer.data(partition, content);
          model.wrote(file, content);
          addedData.add(file);
        });
    return this;
  }

  /**
   * Adds equality deletes for the values that {@code rows} have in {@code columns}: for the whole
   * table if it has no partitions now, else for each partition that stores such a row.
   */
  public Change deleteEqual(List<String> columns, List<Record> rows) {
    Schema key = new Schema(table.schema().select(columns).columns());
    List<Record> keys = rows.stream().map(row -> Values.project(row, key.asStruct())).toList();
    var plainKeys = Set.copyOf(keys.stream().map(Values::toMap).toList());
    Predicate<Stored> matches =
        stored -> plainKeys.contains(Values.toMap(Values.project(stored.row(), key.asStruct())));
    Set<Partition> partitions = new LinkedHashSet<>();
    if (table.spec().isUnpartitioned()) {
      partitions.add(Partition.of(Samples.row(table.schema(), 0, 0), table));
    } else {
      base.data().stream()
          .filter(file -> model.stored(file).stream().anyMatch(matches))
          .forEach(file -> partitions.add(Partition.of(file, table)));
    }
    for (Partition partition : partitions) {
      add(writer.equalityDeletes(partition, key, keys), matches);
    }
    return this;
  }

  /**
   * Deletes the matching rows by position, those that are hidden already and those that this commit
   * has inserted so far included. Format version 3 gets vectors. Version 2 gets a delete file for
   * each data file, or for each partition if {@code write.delete.granularity} says so.
   */
  public Change deletePositions(Predicate<Record> condition) {
    Map<DataFile, long[]> positions = new LinkedHashMap<>();
    boolean vectors = TableUtil.formatVersion(table) >= 3;
    for (DataFile file : Stream.concat(base.data().stream(), addedData.stream()).toList()) {
      Set<Long> hits = new TreeSet<>();
      model.stored(file).stream()
          .filter(stored -> condition.test(current(stored)))
          .forEach(stored -> hits.add(stored.position()));
      if (hits.isEmpty()) {
        continue;
      }
      if (vectors && !addedData.contains(file)) {
        hits.addAll(model.deletedPositions(file, base.deletes()));
        removedDeletes.addAll(deletesOfOnly(file));
      }
      positions.put(file, hits.stream().mapToLong(position -> position).toArray());
    }
    if (vectors) {
      SortedMap<String, long[]> all = byLocation(List.copyOf(positions.entrySet()));
      for (DeleteFile vector : writer.vectors(positions)) {
        String location = vector.referencedDataFile();
        add(vector, at(all.subMap(location, location + '\0')));
      }
    } else {
      addPositionFiles(positions);
    }
    return this;
  }

  /** Copy-on-write: replaces each file that has a matching live row by an edit of its live rows. */
  public Change rewrite(Predicate<Record> condition, UnaryOperator<List<Record>> edit) {
    for (DataFile file : base.data()) {
      List<Record> rows = liveRows(file);
      if (rows.stream().anyMatch(condition)) {
        removedData.add(file);
        insert(edit.apply(rows));
      }
    }
    return this;
  }

  /** Replaces all data files by an edit of all live rows. */
  public Change rewriteAll(UnaryOperator<List<Record>> edit) {
    removedData.addAll(base.data());
    return insert(edit.apply(base.data().stream().flatMap(f -> liveRows(f).stream()).toList()));
  }

  /** Takes a delete file or vector out of the table, which brings its rows back. */
  public Change remove(DeleteFile deletes) {
    removedDeletes.add(deletes);
    return this;
  }

  /** The operation that an engine would use for these files. */
  SnapshotUpdate<?> toUpdate(@Nullable Long parent) {
    if (addedDeletes.isEmpty() && removedDeletes.isEmpty()) {
      if (removedData.isEmpty()) {
        AppendFiles append = table.newAppend();
        addedData.forEach(append::appendFile);
        return append;
      }
      OverwriteFiles overwrite = table.newOverwrite();
      removedData.forEach(overwrite::deleteFile);
      addedData.forEach(overwrite::addFile);
      return overwrite;
    }
    RowDelta delta = table.newRowDelta();
    addedData.forEach(delta::addRows);
    removedData.forEach(delta::removeRows);
    addedDeletes.forEach(delta::addDeletes);
    removedDeletes.forEach(delta::removeDeletes);
    return parent == null ? delta : delta.validateFromSnapshot(parent);
  }

  /** These files as a {@code replace}, which promises that no row changes. */
  SnapshotUpdate<?> toReplace(long parent) {
    RewriteFiles replace = table.newRewrite().validateFromSnapshot(parent);
    removedData.forEach(replace::deleteFile);
    addedData.forEach(replace::addFile);
    return replace;
  }

  private void addPositionFiles(Map<DataFile, long[]> positions) {
    boolean perPartition =
        "partition".equals(table.properties().get(TableProperties.DELETE_GRANULARITY));
    positions.entrySet().stream()
        .collect(
            groupingBy(
                hit -> perPartition ? Partition.of(hit.getKey(), table) : hit.getKey().location(),
                LinkedHashMap::new,
                toList()))
        .values()
        .forEach(group -> {
          Partition partition = Partition.of(group.getFirst().getKey(), table);
          add(writer.positionDeletes(partition, byLocation(group)), at(byLocation(group)));
        });
  }

  private void add(DeleteFile file, Predicate<Stored> matches) {
    model.wrote(file, matches);
    addedDeletes.add(file);
  }

  private List<DeleteFile> deletesOfOnly(DataFile file) {
    return base.deletes().stream()
        .filter(d -> file.location().equals(ContentFileUtil.referencedDataFileLocation(d)))
        .toList();
  }

  private List<Record> liveRows(DataFile file) {
    return model.live(file, base.deletes()).stream().map(this::current).toList();
  }

  private Record current(Stored stored) {
    return Values.project(stored.row(), table.schema().asStruct());
  }

  private static SortedMap<String, long[]> byLocation(List<Map.Entry<DataFile, long[]>> hits) {
    SortedMap<String, long[]> sorted = new TreeMap<>();
    hits.forEach(hit -> sorted.put(hit.getKey().location(), hit.getValue()));
    return sorted;
  }

  private static Predicate<Stored> at(Map<String, long[]> positions) {
    return stored -> {
      long[] inFile = positions.get(stored.file().location());
      return inFile != null && Arrays.binarySearch(inFile, stored.position()) >= 0;
    };
  }
}
