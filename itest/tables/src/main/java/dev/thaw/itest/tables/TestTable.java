package dev.thaw.itest.tables;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import dev.thaw.itest.tables.Model.LiveFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DeleteFile;
import org.apache.iceberg.PendingUpdate;
import org.apache.iceberg.SnapshotRef;
import org.apache.iceberg.SnapshotUpdate;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.UpdatePartitionSpec;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.jspecify.annotations.Nullable;

/**
 * A table on disk, told as a story: {@code TestTable.create(folder).insert(1, 2, 3).deleteByKey(2)
 * .compact()}. Each step that changes files is one commit. A number is a value of the first column;
 * the other columns are made up, so that a string column {@code name} holds {@code name-2}, and
 * {@code name-2.1} after an update. For one thread.
 */
public final class TestTable {
  private final Path folder;
  private final Table table;
  private final TableWriter writer;
  private final Model model;
  private final List<Long> commits = new ArrayList<>();
  private final Map<Long, Integer> revisions = new HashMap<>();
  private String branch = SnapshotRef.MAIN_BRANCH;

  TestTable(Path folder, Table table) {
    this.folder = folder;
    this.table = table;
    this.writer = new TableWriter(table);
    this.model = new Model(table);
  }

  /** An empty table with the defaults of {@link NewTable}. */
  public static TestTable create(Path folder) {
    return at(folder).create();
  }

  public static NewTable at(Path folder) {
    return new NewTable(folder);
  }

  /** The keys from {@code first} to {@code last}, both included. */
  public static long[] keys(long first, long last) {
    return LongStream.rangeClosed(first, last).toArray();
  }

  public TestTable insert(long... keys) {
    return insert(samples(keys));
  }

  public TestTable insert(List<Record> rows) {
    return commit(change -> change.insert(rows));
  }

  /** Equality deletes on the first column. */
  public TestTable deleteByKey(long... keys) {
    return commit(change -> change.deleteEqual(firstColumn(), samples(keys)));
  }

  /** Position deletes in format version 2, and vectors in version 3. */
  public TestTable deleteByPosition(long... keys) {
    return commit(change -> change.deletePositions(hasKey(keys)));
  }

  /** Copy-on-write. */
  public TestTable deleteByRewrite(long... keys) {
    Predicate<Record> hit = hasKey(keys);
    return commit(change -> change.rewrite(hit, rows -> rows.stream().filter(not(hit)).toList()));
  }

  /** Equality deletes and new rows, as Flink writes them. */
  public TestTable upsert(long... keys) {
    List<Record> rows = revised(keys);
    return commit(change -> change.deleteEqual(firstColumn(), rows).insert(rows));
  }

  /** Deletes by position and new rows, as Spark's merge-on-read writes them. */
  public TestTable updateByPosition(long... keys) {
    return commit(change -> change.deletePositions(hasKey(keys)).insert(revised(keys)));
  }

  /** Copy-on-write, with each new row in the place of the old one. */
  public TestTable updateByRewrite(long... keys) {
    Map<Object, Record> updates = new HashMap<>();
    revised(keys).forEach(row -> updates.put(row.get(0), row));
    return commit(change ->
        change.rewrite(
            hasKey(keys),
            rows -> rows.stream().map(row -> updates.getOrDefault(row.get(0), row)).toList()));
  }

  /** Takes the newest delete file or vector out of the table. */
  public TestTable removeLastDeleteFile() {
    return commit(change -> change.remove(deleteFiles().getLast()));
  }

  /** A {@code replace} commit that leaves one data file for each partition. */
  public TestTable compact() {
    return publish(newChange().rewriteAll(rows -> rows).toReplace(snapshot()));
  }

  /** A commit of any mix of files. */
  public TestTable commit(Consumer<Change> content) {
    Change change = newChange();
    content.accept(change);
    return publish(change.toUpdate(head()));
  }

  public TestTable alter(Consumer<UpdateSchema> change) {
    return apply(table.updateSchema(), change);
  }

  public TestTable repartition(Consumer<UpdatePartitionSpec> change) {
    return apply(table.updateSpec(), change);
  }

  public TestTable set(String property, Object value) {
    return apply(table.updateProperties(), update -> update.set(property, value.toString()));
  }

  public TestTable upgrade(int formatVersion) {
    return set(TableProperties.FORMAT_VERSION, formatVersion);
  }

  /** Makes any kept snapshot the current one of {@code main}. */
  public TestTable rollbackTo(long snapshotId) {
    return apply(table.manageSnapshots(), refs -> refs.setCurrentSnapshot(snapshotId));
  }

  public TestTable tag(String name) {
    return apply(table.manageSnapshots(), refs -> refs.createTag(name, snapshot()));
  }

  /** Sends the next commits to a branch, which starts here if it is new. */
  public TestTable onBranch(String name) {
    if (!table.refs().containsKey(name)) {
      table.manageSnapshots().createBranch(name, snapshot()).commit();
    }
    branch = name;
    return this;
  }

  /** Expires snapshots, and deletes the files that only they used. */
  public TestTable expire(long... snapshotIds) {
    return apply(
        table.expireSnapshots(),
        expiry -> Arrays.stream(snapshotIds).forEach(expiry::expireSnapshotId));
  }

  /** A row with these values, in the order of the current columns. */
  public Record row(@Nullable Object... values) {
    Record row = GenericRecord.create(table.schema());
    for (int i = 0; i < values.length; i++) {
      row.set(i, values[i]);
    }
    return row;
  }

  /** The made-up rows of these keys, as of their last update. */
  public List<Record> samples(long... keys) {
    return Arrays.stream(keys)
        .mapToObj(key -> Samples.row(table.schema(), key, revisions.getOrDefault(key, 0)))
        .toList();
  }

  public Predicate<Record> hasKey(long... keys) {
    Set<@Nullable Object> wanted = new HashSet<>();
    Arrays.stream(keys).forEach(key -> wanted.add(Values.plain(Samples.key(table.schema(), key))));
    return row -> wanted.contains(Values.plain(row.get(0)));
  }

  /** The rows that the table holds now. */
  public List<Record> rows() {
    return rowsAt(head());
  }

  /** The rows of a snapshot, expired or not, in the current schema; none for null. */
  public List<Record> rowsAt(@Nullable Long snapshotId) {
    LiveFiles files = model.files(snapshotId);
    return files.data().stream()
        .flatMap(file -> model.live(file, files.deletes()).stream())
        .map(stored -> Values.project(stored.row(), table.schema().asStruct()))
        .toList();
  }

  /** The live data files, oldest first. */
  public List<DataFile> dataFiles() {
    return model.files(head()).data();
  }

  /** The live delete files and vectors, oldest first. */
  public List<DeleteFile> deleteFiles() {
    return model.files(head()).deletes();
  }

  /** The id of the current snapshot. */
  public long snapshot() {
    return requireNonNull(head(), "The table has no snapshot");
  }

  /** The id of the snapshot that a commit of the story made, counting from 1. */
  public long snapshot(int commit) {
    return commits.get(commit - 1);
  }

  public Path path() {
    return folder;
  }

  public Table iceberg() {
    return table;
  }

  /** For tables too large to keep in memory. {@link #rows} knows nothing of what it writes. */
  public TableWriter writer() {
    return writer;
  }

  private Change newChange() {
    return new Change(table, writer, model, model.files(head()));
  }

  private TestTable publish(SnapshotUpdate<?> update) {
    update.toBranch(branch);
    TableWriter.commit(update);
    commits.add(snapshot());
    model.files(head());
    return this;
  }

  private <U extends PendingUpdate<?>> TestTable apply(U update, Consumer<U> change) {
    change.accept(update);
    update.commit();
    return this;
  }

  private @Nullable Long head() {
    SnapshotRef ref = table.refs().get(branch);
    return ref == null ? null : ref.snapshotId();
  }

  private List<Record> revised(long... keys) {
    Arrays.stream(keys).forEach(key -> revisions.merge(key, 1, Integer::sum));
    return samples(keys);
  }

  private List<String> firstColumn() {
    return List.of(table.schema().columns().getFirst().name());
  }
}
